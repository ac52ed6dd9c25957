package run

import (
	"bufio"
	"bytes"
	"testing"

	"example.com/etude/grader/value"
)

// A solution can write any bytes to the channel.
func FuzzReply(f *testing.F) {
	steps := make([]byte, 8)
	event := frame([]byte{byte(Enter)}, steps, value.Encode([]any{"f", "1", int64(1), int64(2), false, []any{}}, eventType))
	f.Add(append(event, frame([]byte{replyFault}, steps, value.Encode([]any{"todo", "why", []any{[]any{"f.py", int64(3), int64(0)}}, ""}, faultType))...))
	f.Add(frame([]byte{replyAnswer}, steps, []byte{'t'}))
	f.Add([]byte("\xff\xff\xff\xffA12345678"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := readReply(bufio.NewReader(bytes.NewReader(data)), 100, nil, true)
		outcome, ok := r.outcome()
		if r.steps < 0 || len(r.payload) > len(data) || ok && r.garbled {
			t.Fatalf("read %+v", r)
		}
		if outcome.End == Faulted && outcome.Faults[0].Cause == "" {
			t.Fatalf("a fault of no kind: %+v", outcome)
		}
	})
}
