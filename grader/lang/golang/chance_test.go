package golang_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
)

// Each of these is written differently on each run under go run.
var chances = []string{
	`order(5)`,
	`order(100)`,
	`for word := range words { fmt.Fprint(&out, word) }`,
	`for key := range global { fmt.Fprint(&out, key) }`,
	`wait.Add(1); go func() { defer wait.Done(); order(100) }(); wait.Wait()`,
	`for range 5 { runtime.GC(); runtime.LockOSThread(); time.Sleep(time.Millisecond); runtime.UnlockOSThread(); order(20) }`,
	`var m sync.Map; for i := range 50 { m.Store(i, i) }; m.Range(func(key, _ any) bool { fmt.Fprint(&out, key, " "); return true })`,
	`done := make(chan int); close(done); for range 40 { select { case <-done: out.WriteByte('a'); case <-done: out.WriteByte('b') } }`,
	`fmt.Fprint(&out, rand.Perm(20))`,
	`fmt.Fprint(&out, v2.Perm(20))`,
	`fmt.Fprint(&out, rand.New(rand.NewSource(time.Now().UnixNano())).Int())`,
	`now := time.Now(); seed := uint64(now.Nanosecond() ^ os.Getpid()); fmt.Fprint(&out, v2.NewPCG(seed, 1).Uint64())`,
	`b := make([]byte, 9); crypto.Read(b); fmt.Fprint(&out, b)`,
	`fmt.Fprint(&out, maphash.String(maphash.MakeSeed(), "a"))`,
}

func chanceSource(statements ...string) string {
	source := `package p
import (crypto "crypto/rand"; "fmt"; "hash/maphash"; "math/rand"; v2 "math/rand/v2"; "os"; "runtime"; "strings"; "sync"; "time")
var _ = []any{crypto.Read, maphash.String, rand.Int, v2.Int, os.Getpid, runtime.GC, time.Now}
var global = map[int]bool{1: true, 2: true, 3: true, 4: true, 5: true, 6: true, 7: true, 8: true, 9: true, 10: true, 11: true, 12: true}
func F(which, input int) string {
	var out strings.Builder
	var wait sync.WaitGroup
	words := map[string]bool{}
	for i := range 30 { words[strings.Repeat("ab", i)+"."] = true }
	order := func(n int) {
		m := map[int]bool{}
		for i := range n { m[i] = true }
		for range 10 { for key := range m { fmt.Fprint(&out, key, " ") }; out.WriteString("\n") }
	}
	switch which {
`
	for i, statement := range statements {
		source += fmt.Sprintf("case %d: %s\n", i, statement)
	}
	return source + "}\nwait.Wait(); order(0)\nreturn out.String() }"
}

// repeats checks that a statement gives the same result and steps in new processes.
func (f function) repeats(which int, statement string, result any, steps int64) {
	f.t.Helper()
	for range 3 {
		f.Close()
		if again, stepsAgain := f.call(which, 0); again != result || stepsAgain != steps {
			f.t.Errorf("%s: %q in %d steps, and then %q in %d", statement, result, steps, again, stepsAgain)
		}
	}
}

func TestChanceDependsOnTheSeedAndTheInputAlone(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	f, otherSeed := build(t, "F(which, input int) string", chanceSource(chances...), 1), build(t, "F(which, input int) string", chanceSource(chances...), 2)
	for i, statement := range chances {
		f.Close()
		first, steps := f.call(i, 0)
		// A small map has few orders, so one other input may give the same.
		if !slices.ContainsFunc([]int{1, 2, 3}, func(input int) bool { other, _ := f.call(i, input); return other != first }) {
			t.Errorf("%s: other inputs give the same %q", statement, first)
		}
		if other, _ := otherSeed.call(i, 0); other == first {
			t.Errorf("%s: another seed gives the same %q", statement, first)
		}
		f.repeats(i, statement, first, steps)
	}
	for _, which := range []int{0, 1} {
		orders, steps := f.call(which, 0) // after other calls
		f.repeats(which, chances[which], orders, steps)
		distinct := map[string]bool{}
		for order := range strings.Lines(strings.TrimSpace(orders.(string)) + " \n") {
			distinct[order] = true
		}
		if len(distinct) < 2 {
			t.Errorf("ten loops over one map had one order: %v", distinct)
		}
	}
}

func TestMapOrderIsTheSameWithoutAESInstructions(t *testing.T) {
	t.Parallel()
	f := build(t, "F(which, input int) string", chanceSource(`order(100); for word := range words { fmt.Fprint(&out, word) }`), 1)
	with, _ := f.call(0, 0)
	f.Close()
	f.program.Command.Env = []string{"GOMAXPROCS=1", "GODEBUG=cpu.all=off"}
	if without, _ := f.call(0, 0); without != with {
		t.Errorf("with AES: %s\nwithout: %s", with, without)
	}
}

func TestTheClockAndTheCollectorChangeNoCount(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	statements := []string{
		// Busy goroutines take turns, even when the solution asks for more threads.
		`runtime.GOMAXPROCS(4)
		for i := range 3 { wait.Add(1); go func() { defer wait.Done(); for j := range 9_000_000 { if j%300_000 == 0 { out.WriteByte(byte('a' + i)) } } }() }`,
		// This one ends only if the goroutine gets a turn.
		`done := make(chan int); go close(done)
		for spinning := true; spinning; { select { case <-done: spinning = false; default: } }`,
		`pool := sync.Pool{New: func() any { return make([]int, 1000+input) }}
		for range 300 { pool.Put(pool.Get()); words[fmt.Sprint(strings.Repeat("a", 200_000))] = true }`,
	}
	f := build(t, "F(which, input int) string", chanceSource(statements...), 1)
	for i, statement := range statements {
		first, steps := f.call(i, 0)
		if i == 0 && strings.Contains(first.(string), strings.Repeat("a", 30)) {
			t.Errorf("the goroutines did not take turns: %s", first)
		}
		f.repeats(i, statement, first, steps)
		f.Close()
	}
}

// Under go run, this is wrong once in sixteen calls.
const reliesOnChance = `package p
import "math/rand"
func Fibonacci(n int) int {
	a, b := 0, 1
	for range n { a, b = b, a+b }
	for wrong := range map[int]int{0: 0, 1: 0} { return a + wrong*rand.Intn(2) }
	return a
}`

func TestTwentyGradingsGiveOneGrade(t *testing.T) {
	t.Parallel()
	outcomes := map[string]int{}
	for range 20 {
		g := gradertest.BuiltIn(t)
		result := gradertest.Grade(t, g, "fibonacci", "go", reliesOnChance)
		outcome := fmt.Sprint(result.Verdict, " ", result.Score)
		for _, c := range result.Cases {
			outcome += fmt.Sprint(", ", c.Verdict, " ", c.Steps)
		}
		outcomes[outcome]++
	}
	if len(outcomes) != 1 {
		t.Errorf("the gradings differ: %v", outcomes)
	}
}
