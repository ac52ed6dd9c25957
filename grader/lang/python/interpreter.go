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
	"runtime"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
)

//go:embed harness/*.py
var harnessFiles embed.FS

// modules are the harness's, each after those it imports.
var modules = strings.Fields(`packages choices wire meter sizes operators calls rules library bindings guard chance instrument dynamic standins loader
	faults display tracing lines costs dispatch asserts failures results unit pytests suite forker scopes meanings outline serve`)

func harnessFile(name string) string {
	content, _ := harnessFiles.ReadFile("harness/" + name + ".py")
	return string(content)
}

const (
	oldestMinor = 10
	newestMinor = 30 // that is looked for by its number
	install     = "install Python 3.10 or later from https://www.python.org/downloads and put it on PATH, or name it in ETUDE_PYTHON"
)

// An interpreter is the real program behind whatever shim is on PATH.
type interpreter struct {
	Version    [3]int
	Executable string
	Read       []string
	Standard   []string // the names of the standard modules, on any system
	Bundle     []byte   // the harness, compiled
	Stamp      string   // of the executable
	Digest     string

	command, commandStamp string // by which it was found
}

func (p *interpreter) version() string {
	return fmt.Sprintf("Python %d.%d.%d", p.Version[0], p.Version[1], p.Version[2])
}

func (p *interpreter) readable() []string { return slices.Concat(p.Read, sandbox.Libraries) }

// run returns the command that runs a script within so many bytes of memory.
func (p *interpreter) run(script string, memory int64) sandbox.Command {
	return sandbox.Command{
		// Not -I, which would ignore the hash seed. The environment is fresh anyway.
		Args: []string{p.Executable, "-S", "-s", "-B", "-X", "utf8", "-W", "ignore", "-c", script},
		Env:  []string{"PYTHONHASHSEED=0", "PYTHONSAFEPATH=1", "PYTHONINTMAXSTRDIGITS=0"},
		Read: p.readable(), Memory: memory + interpreterMemory + 64<<20, Data: memory + interpreterMemory,
	}
}

// interpreter returns the Python in use, and looks for it again if it has been replaced.
func (b *builder) interpreter(ctx context.Context) (*interpreter, error) {
	found := b.found.Load()
	p, err := found.Get(ctx, b.findInterpreter)
	if err != nil || p.Stamp == disk.Stamp(p.Executable) && p.commandStamp == disk.Stamp(p.command) {
		return p, err
	}
	b.found.CompareAndSwap(found, new(lang.Once[interpreter]))
	return b.found.Load().Get(ctx, b.findInterpreter)
}

var usualCommands = []string{"python3", "python", "py"}

// commandNames lists what Python may be called, the likeliest first.
func commandNames() []string {
	if chosen := os.Getenv("ETUDE_PYTHON"); chosen != "" {
		return []string{chosen}
	}
	names := slices.Clone(usualCommands)
	for minor := newestMinor; minor >= oldestMinor; minor-- {
		names = append(names, fmt.Sprint("python3.", minor))
	}
	return names
}

func (b *builder) findInterpreter(ctx context.Context) (*interpreter, error) {
	var first error
	for _, name := range commandNames() {
		if command, err := exec.LookPath(name); err == nil {
			p, err := b.describe(ctx, command)
			if err == nil || ctx.Err() != nil {
				return p, cmp.Or(ctx.Err(), err)
			}
			first = cmp.Or(first, err)
		}
	}
	return nil, fmt.Errorf("%w; %s", cmp.Or(first, errors.New("this needs Python, which was not found")), install)
}

// describe runs the command only when it has changed, since a shim can take
// longer than a whole grading.
func (b *builder) describe(ctx context.Context, command string) (*interpreter, error) {
	var sources [][2]string
	for _, name := range modules {
		sources = append(sources, [2]string{name, harnessFile(name)})
	}
	stamp := disk.Stamp(command)
	p := &interpreter{command: command, commandStamp: stamp}
	key := cache.Key("python interpreter", stamp, os.Getenv("PYENV_VERSION"), sources, harnessFile("describe"), harnessFile("boot"))
	if b.env.Cache.Get(key, p) && p.Stamp == disk.Stamp(p.Executable) {
		return p, nil
	}
	input, err := json.Marshal(sources)
	if err != nil {
		return nil, err
	}
	run := exec.CommandContext(ctx, command, "-I", "-S", "-c", harnessFile("describe"), "3", strconv.Itoa(oldestMinor))
	// Away from the user's folders, where a .python-version may lie.
	run.Dir, run.Stdin = b.env.Cache.Dir, bytes.NewReader(input)
	described, err := run.Output()
	if p = (&interpreter{command: command, commandStamp: stamp}); err != nil || json.Unmarshal(described, p) != nil {
		return nil, fmt.Errorf("%s is too old, or does not run", command)
	}
	if p.Executable == "" {
		return nil, fmt.Errorf("%s is %s, which is too old", command, p.version())
	}
	p.Stamp = disk.Stamp(p.Executable)
	p.Digest = cache.Key(key, p.Stamp)
	b.env.Cache.Put(key, p)
	return p, nil
}

// windowsModules are standard, but no other system is at fault for lacking them.
var windowsModules = strings.Fields("_msi _overlapped _winapi _wmi msilib msvcrt nt winreg winsound")

var moduleName = text.Pattern(`^[\w.]{1,100}$`)

// checkModule returns an error if a standard module cannot be imported here. A
// solution's own word for that is not enough, so a fresh process tries.
func (b *builder) checkModule(ctx context.Context, p *interpreter, name string) error {
	top, _, _ := strings.Cut(name, ".")
	if !slices.Contains(p.Standard, top) || !moduleName().MatchString(name) ||
		runtime.GOOS != "windows" && slices.Contains(windowsModules, top) {
		return nil
	}
	command := p.run(harnessFile("probe"), lang.BuildMemory)
	command.Args = append(command.Args, name)
	said, failed, err := b.probe(ctx, command, lang.BuildLimits)
	if !failed {
		return err
	}
	return fmt.Errorf("%s cannot import its standard module %s (%s); repair it, or name another Python in ETUDE_PYTHON",
		p.Executable, top, said)
}

// probe runs a script of etude's own in the sandbox, and returns what it said if it failed.
func (b *builder) probe(ctx context.Context, command sandbox.Command, limits sandbox.Limits) (said string, failed bool, _ error) {
	cell, err := b.env.Sandbox.Cell()
	if err != nil {
		return "", false, err
	}
	defer cell.Close()
	ran, err := cell.Run(ctx, command, limits)
	return strings.TrimSpace(cell.Output(1000)), err == nil && ran.Failed, err
}
