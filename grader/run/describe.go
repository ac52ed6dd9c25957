package run

import (
	"cmp"
	"fmt"
	"time"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// Cause returns the cause of the outcome's fault, or "" if it has none.
func (o Outcome) Cause() lang.Cause {
	switch {
	case o.End == Faulted:
		return o.Faults[0].Cause
	case o.Stop == sandbox.Memory:
		return lang.OutOfMemory
	}
	return ""
}

// Describe says why a call gave no answer. The message is in etude's words alone,
// and so may be shown for a hidden case. The reason may hold the solution's words.
func (o Outcome) Describe(call Call, memory int64) (message, reason string) {
	switch limit := call.Time.Round(time.Millisecond); {
	case o.End == OutOfSteps && o.AtStart:
		message = "stopped before any call, after " + text.Count(call.StartSteps, "step")
	case o.End == OutOfSteps:
		message = "stopped after " + text.Count(call.Steps, "step")
	case o.End == Huge:
		message = "the result is far larger than a right one"
	case o.End == Cyclic:
		message = "the result holds itself, or is nested deeper than " + text.Count(value.MaxDepth, "level")
	case o.End == Exited:
		return "it ended without an answer", "it ended without an answer (" + o.Text + ")"
	case o.Cause() == lang.OutOfMemory:
		message = "it needs more than the limit of " + text.Bytes(memory) + " of memory"
	case o.Cause() == lang.Unwritten:
		message = "it reached a part that is not implemented yet"
	case o.Cause() == lang.Unbuilt || o.Cause() == lang.Missing:
		return "it could not be loaded", o.Faults[0].Text
	case o.End == Faulted:
		return "it crashed", o.Faults[0].Text
	case o.Stop == sandbox.CPU:
		message = fmt.Sprintf("stopped at the limit of %s of CPU time", limit)
	case o.Stop == sandbox.Asleep:
		message = fmt.Sprintf("stopped at the wall limit: it slept or waited for %s", cmp.Or(call.Sleep.Round(time.Millisecond), limit))
	case o.Stop == sandbox.Output:
		message = "it printed more than the limit of " + text.Bytes(call.Output)
	case o.Stop == sandbox.Disk:
		message = fmt.Sprintf("it wrote past the limit of %s or %s", text.Bytes(sandbox.MaxDisk), text.Count(sandbox.MaxFiles, "file"))
	case o.Stop == sandbox.Tasks:
		message = "it started more than the limit of " + text.Count(sandbox.MaxTasks, "thread") + " and processes"
	default:
		message = "it tried to start another process, and the limit is one"
	}
	return message, message
}
