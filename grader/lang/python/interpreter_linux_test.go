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

func TestCallsAtAnyDepthAskTheSystemForNothing(t *testing.T) {
	const program = `import resource
def leaf(a=0, b=0, c=0, d=0, e=0, f=0, g=0, h=0, i=0, j=0, k=0, l=0, m=0, n=0, o=0, p=0): pass
def down(depth):
    for _ in range(2000): leaf()
    if depth: down(depth - 1)
before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
down(200)
print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before < 1000)`
	eachPython(t, func(t *testing.T, py interpreter) {
		if got := answer(t, py.start(t, source(lang.RunMain, "main.py", program)), ""); got != "True\n" {
			t.Errorf("each call that crosses the end of a chunk takes a new page: %s", got)
		}
	})
}
