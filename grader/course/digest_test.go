package course

import (
	"fmt"
	"testing"
)

// Stored digests were made by package fmt, from a type with this name and these fields.
func TestAnswersDigestAsFmtPrintsThem(t *testing.T) {
	calls := []Call{{}, {Want: &Answer{Failed: true}}, {Want: &Answer{Value: []byte{}}}, {Want: &Answer{Value: []byte{0, 10, 16, 255}}}}
	type Answer struct {
		Value  []byte
		Failed bool
	}
	for _, c := range calls {
		var answer *Answer
		if c.Function = 2; c.Want != nil {
			answer = &Answer{c.Want.Value, c.Want.Failed}
		}
		if got, want := string(c.digestText()), fmt.Sprintf("%#v++", answer); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
