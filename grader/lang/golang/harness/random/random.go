// Package random gives a generator its random source.
package random

import (
	"math/rand/v2"

	"example.com/etude/grader/lang/golang/harness"
)

// Rand is rand.Rand.
type Rand = rand.Rand

// Read reads a seed, and any choices that are to come first. PCG's output is fixed
// across Go releases and machines.
func Read() *Rand {
	replays := harness.Is('h')
	seeded := rand.New(rand.NewPCG(uint64(harness.Int64()), 0))
	if !replays {
		return seeded
	}
	return rand.New(&replay{harness.Ints(), seeded})
}

// A replay makes the listed choices and then random ones, and reports each.
type replay struct {
	listed []int
	seeded *Rand
}

// Below is what the patched math/rand/v2 asks of a source that has it. A bound of 0 stands for 2^64.
func (r *replay) Below(bound uint64) (choice uint64) {
	switch {
	case len(r.listed) > 0:
		choice, r.listed = min(uint64(r.listed[0]), bound-1), r.listed[1:]
	case bound == 0:
		choice = r.seeded.Uint64()
	default:
		choice = r.seeded.Uint64N(bound)
	}
	harness.Begin('K')
	harness.PutInts([]int{int(choice), int(bound)})
	harness.Queue()
	return choice
}

func (r *replay) Uint64() uint64 { return r.Below(0) }
