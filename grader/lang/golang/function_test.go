package golang_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/golang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

// A function is a built solution whose calls share a process.
type function struct {
	t       *testing.T
	program *run.Program
	*run.Session
}

func build(t *testing.T, signature, text string, seed int64) function {
	t.Helper()
	runner := gradertest.Must(run.New(run.Options{}))(t)
	t.Cleanup(runner.Close)
	program := gradertest.Must(runner.Build(t.Context(), golang.Language, lang.Source{
		Files: []lang.File{{Name: "f.go", Text: text}}, Mode: lang.CallFunctions,
		Signature: gradertest.Must(value.ParseSignature(signature, ""))(t), Memory: 256 << 20, Seed: seed,
	}))(t)[0]
	t.Cleanup(program.Close)
	f := function{t, program, program.Start()}
	t.Cleanup(f.Close)
	return f
}

// call returns the result and the steps of a call that must succeed.
func (f function) call(numbers ...int) (any, int64) {
	f.t.Helper()
	var args []any
	for _, n := range numbers {
		args = append(args, int64(n))
	}
	signature := f.program.Source.Signature
	outcome := gradertest.Must(f.Call(f.t.Context(), run.Call{
		Input: value.Encode(args, signature.Input()), Time: time.Minute, Output: 1 << 20, Result: 1 << 20,
	}))(f.t)
	if outcome.End != run.Returned {
		f.t.Fatalf("called with %v: %+v", numbers, outcome)
	}
	return gradertest.Must(value.Decode(outcome.Value, signature.Output()))(f.t), outcome.Steps
}

// What is counted and seeded rests on the names of functions in Go's runtime.
func TestEveryGoCountsAlike(t *testing.T) {
	commands := filepath.SplitList(os.Getenv("ETUDE_TEST_GOS"))
	if len(commands) == 0 {
		t.Skip("ETUDE_TEST_GOS is not set")
	}
	t.Parallel()
	for _, command := range commands {
		tests := exec.Command(os.Args[0], "-test.run=StepsGrow|Chance|AES|TheClock|Style|Charges")
		tests.Env = append(os.Environ(), firstOnPath(filepath.Dir(command)))
		if output, err := tests.CombinedOutput(); err != nil {
			t.Errorf("with %s: %v\n%s", command, err, output)
		}
	}
}
