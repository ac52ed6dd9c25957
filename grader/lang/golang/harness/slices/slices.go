// Package slices stands in for the standard functions that scan a slice, and
// charges a step for each item scanned.
package slices

import (
	"cmp"
	"slices"

	"example.com/etude/grader/lang/golang/harness"
)

// Index is slices.Index.
func Index[S ~[]E, E comparable](s S, v E) int { return harness.Scanned(slices.Index(s, v), len(s)) }

// Contains is slices.Contains.
func Contains[S ~[]E, E comparable](s S, v E) bool { return Index(s, v) >= 0 }

// Min is slices.Min.
func Min[S ~[]E, E cmp.Ordered](x S) E { harness.Charge(len(x)); return slices.Min(x) }

// Max is slices.Max.
func Max[S ~[]E, E cmp.Ordered](x S) E { harness.Charge(len(x)); return slices.Max(x) }
