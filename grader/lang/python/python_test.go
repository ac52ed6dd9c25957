package python_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/python"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

// eachPython runs a test with each interpreter in ETUDE_TEST_PYTHONS, or else with the usual one.
func eachPython(t *testing.T, test func(t *testing.T, py interpreter)) {
	commands := filepath.SplitList(os.Getenv("ETUDE_TEST_PYTHONS"))
	if len(commands) == 0 {
		gradertest.Need(t, "python3")
		commands = []string{os.Getenv("ETUDE_PYTHON")}
	}
	for _, command := range commands {
		t.Setenv("ETUDE_PYTHON", command)
		py := newInterpreter(t)
		t.Run(py.Version, func(t *testing.T) { test(t, py) })
	}
}

type interpreter struct {
	lang.Toolchain
	runner *run.Runner
}

func newInterpreter(t *testing.T) interpreter {
	runner := gradertest.Must(run.New(run.Options{}))(t)
	t.Cleanup(runner.Close)
	return interpreter{gradertest.Must(runner.Builder(python.Language).Toolchain(t.Context()))(t), runner}
}

// start returns a session of a source. A function is f(n: int) -> int.
func (py interpreter) start(t *testing.T, source lang.Source) *run.Session {
	declaration := "F(input string) string"
	if source.Mode == lang.CallFunctions {
		declaration = "F(n int) int"
	}
	source.Signature, source.Memory = gradertest.Must(value.ParseSignature(declaration, ""))(t), 256<<20
	program := gradertest.Must(py.runner.Build(t.Context(), python.Language, source))(t)[0]
	t.Cleanup(program.Close)
	session := program.Start()
	t.Cleanup(session.Close)
	return session
}

// source takes files as pairs of a name and a text.
func source(mode lang.Mode, files ...string) lang.Source {
	s := lang.Source{Mode: mode}
	for i := 0; i < len(files); i += 2 {
		s.Files = append(s.Files, lang.File{Name: files[i], Text: files[i+1]})
	}
	return s
}

// request passes a number to a function, a text to a program, or a name to tests.
func request(argument any, steps int64) run.Call {
	kind := value.Text
	if n, ok := argument.(int); ok {
		kind, argument = value.Number, int64(n)
	}
	input := value.Encode([]any{argument}, &value.Type{Kind: value.Tuple, Fields: []value.Field{{Type: kind}}})
	return run.Call{Input: input, Steps: steps, Time: 20 * time.Second, Output: 1 << 20, Result: 1 << 20}
}

func call(t *testing.T, session *run.Session, argument any) run.Outcome {
	t.Helper()
	return gradertest.Must(session.Call(t.Context(), request(argument, 0)))(t)
}

// answer returns what a call returned, which it must.
func answer(t *testing.T, session *run.Session, argument any) any {
	t.Helper()
	outcome, kind := call(t, session, argument), value.Text
	if outcome.End != run.Returned {
		t.Fatalf("%v: %+v", argument, outcome)
	}
	if _, ok := argument.(int); ok {
		kind = value.Number
	}
	return gradertest.Must(value.Decode(outcome.Value, kind))(t)
}

func read(t *testing.T, path string) string { return string(gradertest.Must(os.ReadFile(path))(t)) }
