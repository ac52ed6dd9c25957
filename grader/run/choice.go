package run

import "example.com/etude/grader/value"

// A Choice is a number that a generator has drawn. It reports them if its random
// source is given as a value.Replay.
type Choice struct {
	Value uint64
	Bound uint64 // which the value is below; 0 stands for 2^64
}

func decodeChoice(payload []byte) (Choice, bool) {
	decoded, _ := value.Decode(payload, numbersType)
	if pair, _ := decoded.([]any); len(pair) == 2 {
		return Choice{uint64(pair[0].(int64)), uint64(pair[1].(int64))}, true
	}
	return Choice{}, false
}
