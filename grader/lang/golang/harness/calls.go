package harness

import (
	"syscall"

	"example.com/etude/grader/lang/golang/harness/meter"
)

// promptAnswers is run.PromptAnswers.
const promptAnswers = 1000

var (
	paused  meter.State // the count of a list, between two of its calls
	failed  bool
	failure string
)

// Functions offers a solution's functions. Each reads its arguments, makes its
// call between Enter and Leave, and begins the reply.
func Functions(name string, functions ...func()) {
	entries[name] = func() {
		Begin('R')
		for Send(); ; flush() {
			receive()
			limit, room = Int64(), Int()
			count := Int()
			setSeed(in)
			paused = meter.State{Random: meter.Mix(seed, 1)}
			for i := range count {
				functions[Int()]()
				if Queue(); i < promptAnswers {
					flush()
				}
			}
		}
	}
}

// Enter goes on with the count, once the arguments are read.
//
//go:noinline
func Enter() {
	Resume(paused)
	setCheckpoint()
}

// Leave stops the count at the end of a call.
//
//go:noinline
func Leave() { paused = Suspend() }

// Fail notes the call's error.
//
//go:noinline
func Fail(err error) { failed, failure = true, err.Error() }

// Answer begins the reply, and reports whether it is to hold the results.
//
//go:noinline
func Answer() bool {
	if !failed {
		Begin('A')
		return true
	}
	failed = false
	Begin('E')
	PutString(failure[:min(len(failure), 1000)])
	return false
}

// Printed reports how much standard output holds.
//
//go:noinline
func Printed() {
	size, _ := syscall.Seek(syscall.Stdout, 0, 2) // every stream is a file
	Begin('P')
	PutInt64(size)
	Queue()
}

// Unmade replies for a method whose constructor has failed.
//
//go:noinline
func Unmade() {
	Begin('E')
	PutString("")
}

// Missing ends the process at a function that is not declared as it should be.
//
//go:noinline
func Missing(text, file string, line int) {
	Begin('F')
	PutLength('l', 4)
	PutString("missing")
	PutString(text)
	PutLength('l', 1)
	PutLength('l', 3)
	PutString(file)
	PutInt(line)
	PutInt(0)
	PutString("")
	Send()
	syscall.Exit(0)
}
