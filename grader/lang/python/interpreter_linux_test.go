package python_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang"
)

// Watching keeps one runner for hours, during which Python may be upgraded.
func TestAReplacedInterpreterIsFoundAgain(t *testing.T) {
	const system = "/usr/bin/python3"
	gradertest.Need(t, system)
	dir := gradertest.Scratch("replaced")
	command, first := filepath.Join(dir, "python3"), filepath.Join(dir, "lib", "first")
	install := func(script string) {
		if output, err := exec.Command("sh", "-ec", script, "sh", system, first, command).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	install(`mkdir -p "${2%/*}"; cp "$1" "$2"; ln -s "$2" "$3"`)
	t.Setenv("ETUDE_PYTHON", command)
	py := newInterpreter(t)
	check := func(want string) {
		for range 4 { // the first processes are started, and the later ones forked
			if got := answer(t, py.start(t, source(lang.RunMain, "main.py", "import sys; print(sys.executable)")), ""); got != want+"\n" {
				t.Fatalf("%s ran in place of %s", got, want)
			}
		}
	}
	check(first)
	install(`ln -sf "$1" "$3"`)
	if err := os.Remove(first); err != nil {
		t.Fatal(err)
	}
	check(gradertest.Must(filepath.EvalSymlinks(system))(t))
}
