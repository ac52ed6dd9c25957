// Package trace reports a solution's calls, the changes to its board, or its
// reads of a maze.
package trace

import (
	"hash/maphash"
	"reflect"
	"runtime"

	"example.com/etude/grader/lang/golang/harness"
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
)

// A Call is one that has not yet returned.
type Call struct {
	receiver any
	args     []any
	digest   uint64
}

// describe returns the start of each value's text, and a digest of all of them
// and the receiver.
func describe(receiver any, values []any, through func(reflect.Value) reflect.Value) (string, uint64) {
	var whole, shown printer
	whole.print(reflect.ValueOf(receiver), 0)
	for i, v := range values {
		whole.separate(1)
		start := len(whole.text)
		whole.print(through(reflect.ValueOf(v)), 0)
		shown.separate(i)
		shown.writeClipped(whole.text[start:], shownBytes)
	}
	if written += len(whole.text); written > maxBytes {
		harness.OutOfSteps()
	}
	return string(shown.text), maphash.Bytes(seed, whole.text)
}

func itself(v reflect.Value) reflect.Value { return v }

func emit(tag byte, name, text string, digest uint64, line int, changed bool, cells []int) {
	harness.Begin(tag)
	harness.PutLength('l', 7)
	harness.PutString(name)
	harness.PutString(text)
	harness.PutInt64(int64(digest))
	harness.PutInt(line)
	harness.PutBool(changed)
	harness.PutInts(cells)
	harness.PutString("")
	// What waits in the queue is lost if the process is killed, as a sleeper is.
	if emitted++; emitted <= promptEvents {
		harness.Send()
	} else {
		harness.Queue()
	}
}

// Enter reports a call. The receiver is nil for all but a method.
func Enter(name string, line int, receiver any, args ...any) Call {
	defer harness.Resume(harness.Suspend())
	text, digest := describe(receiver, args, itself)
	emit('c', name, text, digest, line, false, nil)
	return Call{receiver, args, digest}
}

// Leave reports the end of a call, given pointers to the results. It must be deferred.
func Leave(call Call, results ...any) {
	defer harness.Resume(harness.Suspend())
	var caller [1]uintptr
	if runtime.Callers(2, caller[:]); runtime.FuncForPC(caller[0]).Name() == "runtime.gopanic" {
		emit('r', "panic", "", 0, 0, false, nil)
		return
	}
	_, after := describe(call.receiver, call.args, itself)
	text, digest := describe(nil, results, reflect.Value.Elem)
	emit('r', "", text, digest, 0, after != call.digest, nil)
}
