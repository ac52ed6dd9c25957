package course

import (
	"time"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// Headroom is how many times the reference's steps and time a solution may always take.
const Headroom = 5

// slowMachine is how many times slower than usual a machine may be before its clock
// stops a solution that is within its steps.
const slowMachine = 3

// StepLimit returns the limit on a solved case of a speed group. The input's size is
// in the sum so that one pass over the input always fits.
func (e *Exercise) StepLimit(c Case, floor int64) int64 {
	steps := c.Steps
	for _, call := range c.Calls {
		steps += value.Count(e.Args(call))
	}
	return max(floor, e.Limits.Steps*steps)
}

// Ceiling returns the time limit as a number of steps, which binds every case. It is 0
// in a language whose steps are not counted.
func (l Limits) Ceiling(language *lang.Language, c Case) int64 {
	if !language.Counted() {
		return 0
	}
	return max(int64(time.Duration(l.Time).Seconds()*float64(language.StepsPerSecond)), Headroom*c.Steps)
}

// Clock returns the CPU time that a case may take, and the time that it may sleep.
// Where steps are counted, the first stands well behind the ceiling.
func (l Limits) Clock(language *lang.Language, c Case) (cpu, sleep time.Duration) {
	sleep = max(time.Duration(l.Time), Headroom*c.CPU)
	if !language.Counted() {
		return sleep, sleep
	}
	seconds := float64(l.Ceiling(language, c)) / float64(language.StepsPerSecond)
	return max(sleep, time.Duration(slowMachine*seconds*float64(time.Second))), sleep
}
