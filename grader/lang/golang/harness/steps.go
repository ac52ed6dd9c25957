package harness

import (
	"runtime"

	"example.com/etude/grader/lang/golang/harness/meter"
)

// Goroutines take turns by steps and not by the clock, so that they interleave
// in the same way on every run.
const ticksPerTurn = 1_000_000 * meter.Step

var (
	limit      int64 // of steps; 0 for none
	checkpoint int64 // the ticks at which to check the limit and let another goroutine run
	suspended  = int64(-1)

	sourceSeed, seed uint64
)

// setSeed makes what is random depend on the source's seed and the input alone.
// So a case goes the same way whatever ran before it, and no two are alike.
func setSeed(input []byte) {
	seed = meter.Mix(sourceSeed, 0)
	for _, b := range input {
		seed = seed*0x100000001b3 + uint64(b) + 1
	}
	meter.Now.Random = seed
}

// Start begins the count, once the libraries are initialised.
func Start() bool {
	meter.Now = meter.State{Random: meter.Mix(seed, 1)}
	setCheckpoint()
	return true
}

// Step counts one step, and ends the process at the limit.
func Step() {
	if meter.Now.Ticks += meter.Step; meter.Now.Ticks >= checkpoint {
		check()
	}
}

//go:noinline
func check() {
	if limit > 0 && steps() > limit {
		OutOfSteps()
	}
	setCheckpoint()
	runtime.Gosched()
}

func setCheckpoint() {
	checkpoint = meter.Now.Ticks + ticksPerTurn
	if limit > 0 && limit < checkpoint/meter.Step {
		checkpoint = (limit + 1) * meter.Step
	}
}

// OutOfSteps ends the process at the step limit.
func OutOfSteps() {
	if limit > 0 {
		meter.Now.Ticks = min(steps(), limit) * meter.Step
	}
	quit('S')
}

func steps() int64 {
	if suspended >= 0 {
		return suspended
	}
	return meter.Now.Ticks / meter.Step
}

// Suspend stops the count for work of etude's own, and returns what Resume needs.
func Suspend() meter.State {
	suspended = steps()
	return meter.Now
}

// Resume goes on as if nothing had run since Suspend.
func Resume(state meter.State) { meter.Now, suspended = state, -1 }
