package course

import (
	"time"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// Headroom is how many times the reference's steps and time a solution may always take.
const Headroom = 5

// slowSteps is how many times longer than usual steps may take before the clock stops a
// solution that is within them. Go's take 8 times as long in a map of strings, and more in a huge one.
const slowSteps = 12

// LimitsSteps reports whether a language's steps are held against a reference's, which
// must then be in that language. A pack may lack the references that its limits came from.
func (e *Exercise) LimitsSteps(language string) bool {
	l := e.Course.Lang(language)
	_, hasReference := e.References.In(language)
	return l.Counted() && (l.Full || hasReference)
}

// StepLimit returns the limit on a solved case of a speed group, or 0 if the language has
// none. The input's size is in the sum so that one pass over the input always fits.
func (e *Exercise) StepLimit(language string, c Case, floor int64) int64 {
	if !e.LimitsSteps(language) {
		return 0
	}
	steps := max(1, e.Course.Lang(language).Leeway) * c.Steps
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
	return max(sleep, time.Duration(slowSteps*seconds*float64(time.Second))), sleep
}
