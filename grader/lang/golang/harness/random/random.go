// Package random gives a generator its random source.
package random

import (
	"math/rand/v2"

	"example.com/etude/grader/lang/golang/harness"
)

// Rand is rand.Rand.
type Rand = rand.Rand

// Read reads a seed. PCG's output is fixed across Go releases and machines.
func Read() *Rand { return rand.New(rand.NewPCG(uint64(harness.Int64()), 0)) }
