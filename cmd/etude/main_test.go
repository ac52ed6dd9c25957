package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/etude"
	"example.com/etude/grader/gradertest"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

// TestScripts runs each file of testdata/script against the real binary, or with
// -short a few of the student's. Beside testscript's own words, a script has:
//
//	need PROGRAM...      skip unless the programs are installed
//	status N CMD ARG...  run a command, which must exit with status N
//	$BUILTIN             a copy of the built-in course, not to be changed
func TestScripts(t *testing.T) {
	t.Parallel()
	binary, builtIn := gradertest.Binary(t), gradertest.Dir(t, etude.Course)
	goCache := gradertest.Must(exec.Command("go", "env", "GOCACHE").Output())(t)
	pattern := "*"
	if testing.Short() {
		pattern = "student_[clms]*"
	}
	testscript.Run(t, testscript.Params{
		Files: gradertest.Must(filepath.Glob(filepath.Join("testdata", "script", pattern+".txtar")))(t),
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(binary)+string(filepath.ListSeparator)+env.Getenv("PATH"))
			env.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
			env.Setenv("BUILTIN", builtIn)
			env.Values[skipper{}] = env.T()
			for _, name := range []string{"ETUDE_CACHE", "ETUDE_PYTHON", "PYENV_VERSION"} {
				env.Setenv(name, os.Getenv(name))
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"need": func(script *testscript.TestScript, _ bool, programs []string) {
				for _, program := range programs {
					if reason := gradertest.Lacks(program); reason != "" {
						script.Value(skipper{}).(testscript.T).Skip(reason)
					}
				}
			},
			"status": func(script *testscript.TestScript, _ bool, args []string) {
				status := 0
				if err := script.Exec(args[1], args[2:]...); err != nil {
					exit, ok := errors.AsType[*exec.ExitError](err)
					if !ok {
						script.Fatalf("%v", err)
					}
					status = exit.ExitCode()
				}
				if strconv.Itoa(status) != args[0] {
					script.Fatalf("exit status %d, want %s", status, args[0])
				}
			},
		},
	})
}

type skipper struct{}
