package python

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/sandbox"
)

//go:embed harness/*.py
var harnessFiles embed.FS

// modules are the harness's, each after those it imports.
var modules = []string{"wire", "meter", "scans", "instrument", "guard", "tracing", "unit", "forker", "serve"}

func harnessFile(name string) string {
	content, _ := harnessFiles.ReadFile("harness/" + name + ".py")
	return string(content)
}

const (
	oldestMinor = 10
	install     = "install Python 3.10 or later from https://www.python.org/downloads and put it on PATH, or name it in ETUDE_PYTHON"
)

// An interpreter is the real program behind whatever shim is on PATH.
type interpreter struct {
	Version    [3]int
	Executable string
	Read       []string
	Bundle     []byte // the harness, compiled
	Stamp      string // of the executable
	Digest     string
}

func (p *interpreter) version() string {
	return fmt.Sprintf("Python %d.%d.%d", p.Version[0], p.Version[1], p.Version[2])
}

func (p *interpreter) readable() []string { return slices.Concat(p.Read, sandbox.Libraries) }

func (l *builder) findInterpreter(ctx context.Context) (*interpreter, error) {
	names := []string{"python3", "python", "py"}
	if chosen := os.Getenv("ETUDE_PYTHON"); chosen != "" {
		names = []string{chosen}
	}
	var first error
	for _, name := range names {
		if command, err := exec.LookPath(name); err == nil {
			p, err := l.survey(ctx, command)
			if err == nil || ctx.Err() != nil {
				return p, cmp.Or(ctx.Err(), err)
			}
			first = cmp.Or(first, err)
		}
	}
	return nil, fmt.Errorf("%w; %s", cmp.Or(first, errors.New("this needs Python, which was not found")), install)
}

// survey runs the command only when it has changed, since a shim can take
// longer than a whole grading.
func (l *builder) survey(ctx context.Context, command string) (*interpreter, error) {
	var sources [][2]string
	for _, name := range modules {
		sources = append(sources, [2]string{name, harnessFile(name)})
	}
	p := &interpreter{}
	key := cache.Key("python interpreter", disk.Stamp(command), os.Getenv("PYENV_VERSION"), sources, harnessFile("survey"))
	if l.env.Cache.Get(key, p) && p.Stamp == disk.Stamp(p.Executable) {
		return p, nil
	}
	input, err := json.Marshal(sources)
	if err != nil {
		return nil, err
	}
	run := exec.CommandContext(ctx, command, "-I", "-S", "-c", harnessFile("survey"), "3", strconv.Itoa(oldestMinor))
	// Away from the user's folders, where a .python-version may lie.
	run.Dir, run.Stdin = l.env.Cache.Dir, bytes.NewReader(input)
	described, err := run.Output()
	if p = new(interpreter); err != nil || json.Unmarshal(described, p) != nil {
		return nil, fmt.Errorf("%s is too old, or does not run", command)
	}
	if p.Executable == "" {
		return nil, fmt.Errorf("%s is %s, which is too old", command, p.version())
	}
	p.Stamp = disk.Stamp(p.Executable)
	p.Digest = cache.Key(key, p.Stamp)
	l.env.Cache.Put(key, p)
	return p, nil
}
