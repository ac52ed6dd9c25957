// Package meter holds a Go process's count of work and its source of chance. A
// solution, the standard library and the runtime are all rewritten to call it,
// so it imports none of them. It only counts: harness.Step enforces the limit.
package meter

import "unsafe"

// Work is counted in ticks. These are the prices.
const (
	Step      = 8 // a call or a turn of a loop in the solution
	Turn      = 4 // a turn of a loop in the standard library
	ShortTurn = 1 // the same where a turn only reads a character or moves an item

	bytesPerTick = 4 // copied, zeroed, compared or hashed
	// Scan is how many copied bytes cost as much as one that is searched or computed with.
	Scan = 4
)

const (
	// Less than this is free. It takes about as long as a call, and whether it
	// is done in the runtime or in place depends on the compiler.
	minBytes = 256
	// An array or a struct below this size is an ordinary value.
	minValueBytes = 1024

	// A table of fixed size takes constant time, however generous it is. So each
	// call may make and pass on some for nothing.
	freeTableBytes  = 256 << 20
	freeValueCopies = 4
)

// A State is all that a call changes here.
type State struct {
	Ticks       int64
	Random      uint64
	tableBytes  uintptr
	valueCopies int
}

// Now is the state of this process.
var Now State

// Int is int under a name that a solution cannot redeclare.
type Int = int

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Add charges ticks.
func Add(ticks int) { Now.Ticks += int64(ticks) }

// Bytes charges for a pass over memory.
func Bytes(n uintptr) {
	if n >= minBytes {
		Now.Ticks += int64(n / bytesPerTick)
	}
}

// Items charges for a pass over n items of a size, and returns n.
func Items(n int, size uintptr) int {
	Bytes(uintptr(n) * size)
	return n
}

// length returns that of a string or a slice, which both keep it in their second word.
func length[T any](v *T) uintptr { return (*[2]uintptr)(unsafe.Pointer(v))[1] }

// All charges for a pass over a string or a slice, and returns it.
func All[T any](items T, size uintptr) T {
	Bytes(length(&items) * size)
	return items
}

// Found charges for a search of n bytes that ended at index, or at -1 with
// nothing found, and returns the index.
func Found(index, n int) int {
	Bytes(min(uintptr(index), uintptr(n)) * Scan)
	return index
}

// bytesOf is 0 for a size that make refuses, which could overflow the count.
func bytesOf(n uint64, size uintptr) uintptr {
	if n > 1<<32 || size > 1<<28 {
		return 0
	}
	return uintptr(n) * size
}

// Made charges for making room for n items of a size, and returns n.
func Made[N integer](n N, size uintptr) N {
	Bytes(bytesOf(uint64(n), size))
	return n
}

// Table charges for zeroing a table whose size does not depend on the input.
func Table(n int, size uintptr) {
	bytes := bytesOf(uint64(n), size)
	if Now.tableBytes += bytes; Now.tableBytes > freeTableBytes {
		Bytes(bytes)
	}
}

// Value charges for a copy of a value. For all but large arrays, it compiles to nothing.
func Value(size uintptr) {
	if size >= minValueBytes {
		largeValue(size)
	}
}

func largeValue(size uintptr) {
	if Now.valueCopies++; Now.valueCopies > freeValueCopies {
		Bytes(size)
	}
}

// Compared charges for comparing two values of any type, for their order or
// only for equality, and returns 0. For numbers, it compiles to nothing.
func Compared[A, B any](a A, b B, order bool) int {
	if unsafe.Sizeof(a) >= minValueBytes {
		largeValue(unsafe.Sizeof(a))
	} else if unsafe.Sizeof(a) >= unsafe.Sizeof("") && length(&a) >= minBytes {
		compared(a, b, order)
	}
	return 0
}

// compared charges for what two strings have in common at their start.
func compared(x, y any, order bool) {
	a, b := text(x), text(y)
	if unsafe.StringData(a) == unsafe.StringData(b) || !order && len(a) != len(b) {
		return
	}
	for min(len(a), len(b)) >= minBytes && a[:minBytes] == b[:minBytes] {
		a, b = a[minBytes:], b[minBytes:]
		Bytes(minBytes)
	}
}

func text(v any) string {
	if bytes, ok := v.([]byte); ok {
		return unsafe.String(unsafe.SliceData(bytes), len(bytes))
	}
	s, _ := v.(string)
	return s
}

// AtExit, if set, runs when the process calls os.Exit.
var AtExit func(code int)
