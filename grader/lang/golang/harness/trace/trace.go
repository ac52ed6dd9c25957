// Package trace reports a solution's calls, lines and costs, the changes to its board,
// or its reads of a maze, as the events of package run.
package trace

import (
	"hash/maphash"
	"reflect"
	"runtime"

	"example.com/etude/grader/lang/golang/harness"
	"example.com/etude/grader/lang/golang/harness/meter"
)

const (
	// Each value is cut short by itself, so that a long one hides no other.
	shownBytes = 40
	// Arguments are written out at each call, so large ones end a trace sooner.
	maxBytes     = 8 << 20
	promptEvents = 100
)

var (
	seed             = maphash.MakeSeed()
	written, emitted int
	running          *Call
	cut, crashed     bool
)

// A Call is one that has not yet returned.
type Call struct {
	caller   *Call
	receiver any
	args     []any
	digest   uint64 // 0 unless the call was reported

	statement
	told    []variable
	putting []item
}

// An event is a run.Event.
type event struct {
	name, text, key string
	digest          uint64
	line            int
	changed         bool
	cells           []int
}

// describe returns the start of each value's text, and a digest of all of them
// and the receiver.
func describe(receiver any, values []any, through func(reflect.Value) reflect.Value) (string, uint64) {
	whole, shown := printer{room: maxBytes}, printer{}
	whole.print(reflect.ValueOf(receiver), 0)
	for i, v := range values {
		whole.separate(1)
		start := len(whole.text)
		whole.print(through(reflect.ValueOf(v)), 0)
		shown.separate(i)
		shown.writeClipped(whole.text[start:], shownBytes)
	}
	if written += len(whole.text); written > maxBytes && harness.Trace.Lines == 0 {
		harness.OutOfSteps()
	}
	return string(shown.text), maphash.Bytes(seed, whole.text)
}

func itself(v reflect.Value) reflect.Value { return v }

func steps() int64 { return meter.Now.Ticks / meter.Step }

// isOn reports whether calls are to be reported now.
func isOn() bool { return harness.Trace.Costs == 0 && !cut && steps() >= harness.Trace.From }

func emit(tag byte, e event) {
	harness.Begin(tag)
	harness.PutLength('l', 7)
	harness.PutString(e.name)
	harness.PutString(e.text)
	harness.PutInt64(int64(e.digest))
	harness.PutInt(e.line)
	harness.PutBool(e.changed)
	harness.PutInts(e.cells)
	harness.PutString(e.key)
	// What waits in the queue is lost if the process is killed, as a sleeper is.
	if emitted++; emitted <= promptEvents {
		harness.Send()
	} else {
		harness.Queue()
	}
}

// Enter reports a call. The receiver is nil for all but a method.
func Enter(name string, line int, receiver any, args ...any) *Call {
	charge()
	running = &Call{caller: running, receiver: receiver, args: args, statement: statement{line: line, work: "call"}}
	if crashed = false; isOn() {
		defer harness.Resume(harness.Suspend())
		var text string
		text, running.digest = describe(receiver, args, itself)
		emit('c', event{name: name, text: text, digest: running.digest, line: line})
	}
	return running
}

// Leave reports the end of a call, given pointers to the results. It must be deferred.
func Leave(call *Call, results ...any) {
	charge()
	if running = call.caller; harness.Trace.Costs > 0 {
		return
	}
	defer harness.Resume(harness.Suspend())
	var caller [1]uintptr
	if runtime.Callers(2, caller[:]); runtime.FuncForPC(caller[0]).Name() == "runtime.gopanic" {
		if !crashed {
			crashed, call.told = true, nil
			call.tellVariables()
			emit('z', event{line: call.line})
		}
		if isOn() {
			emit('r', event{name: "panic"})
		}
		return
	}
	if !isOn() {
		return
	}
	if harness.Trace.Lines > 0 {
		call.tellVariables()
	}
	var e event
	if call.digest != 0 {
		_, after := describe(call.receiver, call.args, itself)
		e.changed = after != call.digest
	}
	if e.text, e.digest = describe(nil, results, reflect.Value.Elem); call.returns {
		e.line = call.line
	}
	emit('r', e)
}
