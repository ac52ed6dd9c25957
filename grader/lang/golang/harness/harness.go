// Package harness runs inside a Go solution's process. It counts steps and
// passes values over the private channel that package run describes.
//
// It is compiled by the user's toolchain and linked on every save, so it
// imports next to nothing.
package harness

import (
	"syscall"
	"unsafe"

	"example.com/etude/grader/lang/golang/harness/meter"
)

var (
	entries = map[string]func(){}
	entry   string
	reruns  bool // a program may be run again, on another input
	// Trace is the lang.Trace that is asked for.
	Trace struct {
		Cells, Lines, Width int
		Costs, From         int64
	}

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
	limit = Int64()
	entry = String()
	setMaxStack(Int())
	Trace.Cells, Trace.Lines, Trace.Width, Trace.Costs, Trace.From = Int(), Int(), Int(), Int64(), Int64()
	sourceSeed, reruns = uint64(Int64()), Bool()
	rewindInput()
}

// rewindInput also sets the seed. Programs' cases differ in their input, of which only
// the size can be had without reading it.
func rewindInput() {
	size, _ := syscall.Seek(syscall.Stdin, 0, 2)
	_, _ = syscall.Seek(syscall.Stdin, 0, 0)
	setSeed([]byte{byte(size), byte(size >> 8)})
}

func appendDigit[T ~int | ~uintptr](n *T, digit rune) { *n = *n*10 + T(digit-'0') }

// Ready tells that the process waits for a request.
func Ready() {
	Begin('R')
	Send()
}

func quit(tag byte) {
	out = out[:sent] // drop a reply that is half made
	Begin(tag)
	Send()
	syscall.Exit(0)
}

// Program offers a program's main function.
func Program(name string, main func()) {
	entries[name] = func() {
		for {
			meter.Now.Random, meter.AtExit = seed, reportExit
			if main(); !reruns {
				reportExit(0)
				syscall.Exit(0)
			}
			Ready()
			receive()
			limit = Int64()
			rewindInput()
			// A buffer that has grown already would save the next run some steps.
			agePools()
			agePools()
			Start()
		}
	}
}

// agePools drops what has lain in a sync.Pool since the call before.
//
//go:linkname agePools sync.poolCleanup
func agePools()

func reportExit(code int) {
	if code == 0 {
		Begin('A')
		Send()
	}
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
	taken := steps()
	out = append(out, 0, 0, 0, 0, tag)
	putNumber(uint64(taken))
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
