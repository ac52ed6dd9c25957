package run

import (
	"time"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
)

// A Call is one input, or the first of a list, and the limits on them all.
type Call struct {
	Input    []byte       // the arguments, as encoded by package value
	Function int          // its place among the signature's declarations
	Then     []Invocation // the calls that follow, as long as each is answered
	Steps    int64        // 0 for no limit
	// StartSteps bounds the loading of a function, where the call has to start a process.
	StartSteps int64
	Time       time.Duration // of CPU
	Sleep      time.Duration // the same as Time, if it is 0
	Output     int64         // bytes that may be printed
	Result     int64         // bytes that the result may have
}

func (c Call) limits() sandbox.Limits {
	return sandbox.Limits{Time: c.Time, Sleep: c.Sleep, Output: c.Output}
}

// An End is the way in which a call ended.
type End int

// The ends. After any but the first two the process is gone.
const (
	Returned   End = iota // with a Value
	Failed                // with the signature's error, told in Text
	OutOfSteps            // at the step limit
	Stopped               // by the sandbox, for Stop
	Faulted               // with Faults, which include those of the build
	Exited                // without an answer, as told in Text
	Huge                  // with a result past its limit
	Cyclic                // with a result that holds itself
)

// An Outcome is all that is known of a call, or of the last of a list that was made.
// Only End, Stop, Steps, CPU and the cause of a fault are free of the solution's own words.
type Outcome struct {
	End    End
	Value  []byte // encoded, and not yet checked against the signature
	Text   string
	Stop   sandbox.Stop
	Faults []lang.Fault
	// Answers has one for each call that was answered, this one too.
	Answers []Answer
	// Recorded are the calls that a generator has made on its object.
	Recorded []Invocation
	// Choices are those that a generator has reported.
	Choices []Choice
	// AtStart says that the process never got as far as seeing the input.
	AtStart bool
	// Shortage is what the machine lacked while an answer was made, which may be wrong for it.
	Shortage *sandbox.Shortage

	Steps   int64
	CPU     time.Duration
	Printed string
	Trace   []Event // if the source was built with Trace
}

// Answered reports whether the call ended as calls are meant to, so that its
// process can take another.
func (o Outcome) Answered() bool { return o.End == Returned || o.End == Failed }
