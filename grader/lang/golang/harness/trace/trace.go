// Package trace reports a solution's calls, and the changes to its board.
package trace

import (
	"hash/maphash"
	"reflect"
	"slices"

	"example.com/etude/grader/lang/golang/harness"
)

const (
	shownBytes = 120
	// Arguments are written out at each call, so large ones end a trace sooner.
	maxBytes = 8 << 20
)

var (
	seed    = maphash.MakeSeed()
	written int
	boards  = map[string][]int{}
)

// A Call is one that has not yet returned.
type Call struct {
	args   []any
	digest uint64
}

// describe returns the start of the values' text, and a digest of all of it.
func describe(values []any, through func(reflect.Value) reflect.Value) (string, uint64) {
	var p printer
	for i, v := range values {
		p.separate(i)
		p.print(through(reflect.ValueOf(v)), 0)
	}
	if written += len(p.text); written > maxBytes {
		harness.OutOfSteps()
	}
	return string(p.text[:min(len(p.text), shownBytes)]), maphash.Bytes(seed, p.text)
}

func itself(v reflect.Value) reflect.Value { return v }

func emit(tag byte, name, text string, digest uint64, line int, changed bool, cells []int) {
	harness.Begin(tag)
	harness.PutLength('l', 6)
	harness.PutString(name)
	harness.PutString(text)
	harness.PutInt64(int64(digest))
	harness.PutInt(line)
	harness.PutBool(changed)
	harness.PutInts(cells)
	harness.Queue()
}

// Enter reports a call. A method's receiver is the first argument.
func Enter(name string, line int, args ...any) Call {
	text, digest := describe(args, itself)
	emit('c', name, text, digest, line, false, nil)
	return Call{args, digest}
}

// Leave reports a return, given pointers to the results.
func Leave(call Call, results ...any) {
	_, after := describe(call.args, itself)
	text, digest := describe(results, reflect.Value.Elem)
	emit('r', "", text, digest, 0, after != call.digest, nil)
}

// Store reports the variable's content if it has the shape of the board.
func Store(name string, line int, variable any) {
	cells, ok := flatten(reflect.ValueOf(variable), nil, 0)
	if ok && len(cells) == harness.Cells && !slices.Equal(cells, boards[name]) {
		boards[name] = cells
		emit('g', name, "", 0, line, false, cells)
	}
}

func flatten(v reflect.Value, cells []int, depth int) ([]int, bool) {
	switch {
	case len(cells) >= harness.Cells || depth > 2:
		return nil, false
	case v.CanInt():
		return append(cells, int(v.Int())), true
	case v.CanUint():
		return append(cells, int(v.Uint())), true
	case v.Kind() == reflect.Bool && v.Bool():
		return append(cells, 1), true
	case v.Kind() == reflect.Bool:
		return append(cells, 0), true
	case v.Kind() == reflect.Pointer && depth == 0:
		return flatten(v.Elem(), cells, 0)
	case v.Kind() != reflect.Slice && v.Kind() != reflect.Array:
		return nil, false
	}
	ok := true
	for i := 0; ok && i < v.Len(); i++ {
		cells, ok = flatten(v.Index(i), cells, depth+1)
	}
	return cells, ok
}
