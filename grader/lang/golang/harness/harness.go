// Package harness runs inside a Go solution's process. It counts steps and
// passes values over the private channel that package run describes.
//
// It is compiled by the user's toolchain and linked on every save, so it
// imports next to nothing.
package harness

import (
	"syscall"
	"unsafe"
)

const unlimited = 1 << 62

var (
	budget, left int64 = unlimited, unlimited

	entries = map[string]func(){}
	entry   string
	// Test is the name of the test to run, or "" to list them.
	Test string
	// Cells is the size of the board that a trace follows.
	Cells int

	requests, replies = syscall.Stdin, syscall.Stdout // for their type, which differs by system
)

//go:linkname setMaxStack runtime/debug.setMaxStack
func setMaxStack(int) int

// This runs before any of the solution's own code does.
func init() {
	channel, ok := syscall.Getenv("ETUDE_CHANNEL")
	if !ok {
		return
	}
	requests, replies = 0, 0
	handle := &requests
	for _, digit := range channel {
		if digit == ',' {
			handle = &replies
		} else {
			appendDigit(handle, digit)
		}
	}
	receive()
	setLimit(Int64())
	Test, entry = String(), String()
	setMaxStack(Int())
	Cells = Int()
}

func appendDigit[T ~int | ~uintptr](n *T, digit rune) { *n = *n*10 + T(digit-'0') }

// Step counts one step, and ends the process at the limit.
func Step() {
	if left--; left < 0 {
		OutOfSteps()
	}
}

// Charge counts n steps.
func Charge(n int) {
	if left -= int64(n); left < 0 {
		OutOfSteps()
	}
}

// Scanned charges for a search of length items that ended at index, or at -1
// with nothing found, and returns the index.
func Scanned(index, length int) int {
	if index >= 0 {
		length = index + 1
	}
	Charge(length)
	return index
}

// Steps returns the count so far.
func Steps() int64 { return budget - max(0, left) }

func setLimit(steps int64) {
	if steps == 0 {
		steps = unlimited
	}
	budget, left = steps, steps
}

// OutOfSteps ends the process at the step limit.
//
//go:noinline
func OutOfSteps() { quit('S') }

func quit(tag byte) {
	out = out[:sent] // drop a reply that is half made
	Begin(tag)
	Send()
	syscall.Exit(0)
}

// Function offers a function: call reads its arguments and begins the reply.
func Function(name string, call func()) {
	entries[name] = func() {
		Begin('R')
		for {
			Send()
			receive()
			setLimit(Int64())
			room = Int()
			call()
		}
	}
}

// Program offers a program's main function.
func Program(name string, main func()) {
	entries[name] = func() {
		main()
		Exit(0)
	}
}

// Exit is os.Exit that first reports the steps taken.
func Exit(code int) {
	if code == 0 {
		Begin('A')
		Send()
	}
	syscall.Exit(code)
}

// Report tells how a test went, or which tests there are.
func Report(result string) {
	Begin('A')
	PutString(result)
	Send()
}

// Serve runs what was asked for, and never returns.
func Serve() {
	// The main goroutine is locked to its thread while packages initialise.
	go func() {
		defer flush() // a trace is wanted most when it ends in a panic
		entries[entry]()
	}()
	select {}
}

func receive() {
	in = in[:0]
	fill(4)
	n := length()
	in = make([]byte, 0, n)
	fill(n)
}

func fill(n int) {
	if cap(in) < n {
		in = make([]byte, 0, n)
	}
	for len(in) < n {
		read, err := syscall.Read(requests, in[len(in):n])
		if err == syscall.EINTR {
			continue
		}
		if read <= 0 {
			syscall.Exit(0)
		}
		in = in[:len(in)+read]
	}
}

// Begin starts a reply.
//
//go:noinline
func Begin(tag byte) {
	out = append(out, 0, 0, 0, 0, tag)
	putNumber(uint64(Steps()))
}

// Fail replies with the function's error.
func Fail(err error) {
	message := err.Error()
	Begin('E')
	PutString(message[:min(len(message), 1000)])
}

// Queue ends a reply that may wait for others.
func Queue() {
	n := len(out) - sent - 4
	out[sent], out[sent+1], out[sent+2], out[sent+3] = byte(n), byte(n>>8), byte(n>>16), byte(n>>24)
	if sent = len(out); sent > 32<<10 {
		flush()
	}
}

// Send ends a reply and sends it.
func Send() {
	Queue()
	flush()
}

func flush() {
	for rest := out[:sent]; len(rest) > 0; {
		written, err := syscall.Write(replies, rest)
		if err != nil && err != syscall.EINTR {
			syscall.Exit(1)
		}
		rest = rest[max(0, written):]
	}
	out, sent = out[:0], 0
}

func floatBits(f float64) uint64     { return *(*uint64)(unsafe.Pointer(&f)) }
func floatFromBits(n uint64) float64 { return *(*float64)(unsafe.Pointer(&n)) }
