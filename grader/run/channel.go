package run

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// The tags of replies, beside those of trace events.
const (
	replyReady  = 'R'
	replyAnswer = 'A' // the result
	replyError  = 'E' // a string
	replyFault  = 'F' // a faultType
	replySteps  = 'S'
	replyMemory = 'M'
	replyHuge   = 'H'
	replyCyclic = 'Y'
)

// Limits on what a process may send beside its result.
const (
	maxEvents = 500_000
	maxAside  = 64 << 10
)

var (
	boolType    = &value.Type{Kind: value.Bool}
	numbersType = value.SliceOf(value.Number)

	// A cause, a text, places (each a file, a line and a column) and a module.
	faultType = value.TupleOf(value.Text, value.Text, value.SliceOf(value.TupleOf(value.Text, value.Number, value.Number)), value.Text)
	// The fields of an Event from Name on.
	eventType = value.TupleOf(value.Text, value.Text, value.Number, value.Number, boolType, numbersType, value.Text)
)

func frame(parts ...[]byte) []byte {
	body := bytes.Join(parts, nil)
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(body))), body...)
}

// A reply is a frame from a process. The solution can write to the channel too,
// so no part of one is trusted.
type reply struct {
	tag     byte // 0 if the process ended first, or sent something else
	steps   int64
	payload []byte
	garbled bool
	trace   []Event
}

// readReply reads up to the first frame that is not a trace event, and adds the events to a trace.
func readReply(channel *bufio.Reader, limit int64, trace []Event, tracing bool) (r reply) {
	r.trace = trace
	for {
		var head [13]byte
		if _, err := io.ReadFull(channel, head[:]); err != nil {
			return r
		}
		size := int64(binary.LittleEndian.Uint32(head[:])) - 9
		tag, steps := head[4], int64(binary.LittleEndian.Uint64(head[5:]))
		if r.garbled = size < 0 || size > limit+maxAside || steps < 0; r.garbled {
			return r
		}
		payload := make([]byte, size)
		if _, err := io.ReadFull(channel, payload); err != nil {
			return r
		}
		kind := EventKind(tag)
		if !tracing || strings.IndexByte(eventKinds, tag) < 0 {
			r.tag, r.steps, r.payload = tag, steps, payload
			return r
		}
		if len(r.trace) == maxEvents {
			r.tag, r.steps = replySteps, steps
			return r
		}
		event, ok := decodeEvent(kind, steps, payload)
		if r.garbled = !ok; r.garbled {
			return r
		}
		r.trace = append(r.trace, event)
	}
}

func decodeEvent(kind EventKind, steps int64, payload []byte) (Event, bool) {
	decoded, err := value.Decode(payload, eventType)
	if err != nil || len(payload) > maxAside {
		return Event{}, false
	}
	fields := decoded.([]any)
	return Event{
		Kind: kind, Steps: steps, Name: fields[0].(string), Text: fields[1].(string),
		Digest: fields[2].(int64), Line: int(fields[3].(int64)), Changed: fields[4].(bool), Cells: numbers(fields[5]), Key: fields[6].(string),
	}, true
}

func numbers(list any) (numbers []int64) {
	for _, item := range list.([]any) {
		numbers = append(numbers, item.(int64))
	}
	return numbers
}

// outcome turns a reply into an outcome, if it is one that a harness sends.
func (r reply) outcome() (Outcome, bool) {
	switch r.tag {
	case replyAnswer, replyReady:
		return Outcome{End: Returned, Value: r.payload}, true
	case replySteps:
		return Outcome{End: OutOfSteps}, true
	case replyHuge:
		return Outcome{End: Huge}, true
	case replyCyclic:
		return Outcome{End: Cyclic}, true
	case replyMemory:
		return Outcome{End: Faulted, Faults: []lang.Fault{{Cause: lang.OutOfMemory}}}, true
	case replyError:
		if message, err := value.Decode(r.payload, value.Text); err == nil {
			return Outcome{End: Failed, Text: message.(string)}, true
		}
	case replyFault:
		if decoded, err := value.Decode(r.payload, faultType); err == nil {
			return Outcome{End: Faulted, Faults: []lang.Fault{readFault(decoded.([]any))}}, true
		}
	}
	return Outcome{}, false
}

func readFault(fields []any) lang.Fault {
	cause, name, _ := strings.Cut(fields[0].(string), " ")
	fault := lang.Fault{Cause: lang.Cause(cause), Name: name, Text: fields[1].(string), Module: fields[3].(string), Certain: true} // the harness works
	if fault.Cause != lang.Unbuilt && fault.Cause != lang.Unwritten && fault.Cause != lang.Missing && !slices.Contains(lang.Crashes, fault.Cause) {
		fault.Cause = lang.Crash
	}
	for _, place := range fields[2].([]any) {
		parts := place.([]any)
		fault.Places = append(fault.Places, lang.Place{File: parts[0].(string), Line: int(parts[1].(int64)), Column: int(parts[2].(int64))})
	}
	return fault
}
