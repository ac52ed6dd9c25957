package lang

import "example.com/etude/grader/value"

// A Request is what a harness reads: plain values, one after another.
type Request []byte

// Add appends integers, bools and strings.
func (r *Request) Add(values ...any) {
	for _, v := range values {
		if n, ok := v.(int); ok {
			v = int64(n)
		}
		*r = append(*r, value.Encode(v, value.Number)...) // the type matters only for composite values
	}
}
