// Package strings stands in for the standard functions that scan a string, and
// charges a step for each byte scanned.
package strings

import (
	"strings"

	"example.com/etude/grader/lang/golang/harness"
)

// Index is strings.Index.
func Index(s, substr string) int { return harness.Scanned(strings.Index(s, substr), len(s)) }

// Contains is strings.Contains.
func Contains(s, substr string) bool { return Index(s, substr) >= 0 }

// Count is strings.Count.
func Count(s, substr string) int { harness.Charge(len(s)); return strings.Count(s, substr) }
