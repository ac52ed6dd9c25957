// Package os stands in for os.Exit in programs, so that their steps are known.
package os

import "example.com/etude/grader/lang/golang/harness"

// Exit is os.Exit.
func Exit(code int) { harness.Exit(code) }
