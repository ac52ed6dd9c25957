package golang

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
)

// A unit is one package to compile.
type unit struct {
	path     string
	files    map[string]string
	embedded map[string]string // files that are not compiled, with their embedConfig
	imports  map[string][]byte // archives beyond the toolchain's, by import path
	cacheKey string            // under which the archive is kept, if it is
	trusted  bool              // it may use compiler directives
}

// A rejection is the compiler's complaint about lines of its input.
type rejection struct{ output string }

func (r rejection) Error() string { return r.output }

var errTooBig = errors.New("the build ran into a limit")

// bytesPerThread is how much source is worth a further thread of the compiler.
const bytesPerThread = 32 << 10

func (b *builder) compile(ctx context.Context, t *toolchain, u unit) ([]byte, error) {
	if u.cacheKey != "" {
		if archive, ok := b.env.Cache.GetBytes(u.cacheKey); ok {
			return archive, nil
		}
	}
	names := slices.Sorted(maps.Keys(u.files))
	if i := slices.Index(names, glueFile); i >= 0 { // its init must run after the others'
		names = append(slices.Delete(names, i, i+1), glueFile)
	}
	files, size := map[string]string{}, 0
	maps.Copy(files, u.embedded)
	for name, source := range u.files {
		files[name], size = source, size+len(source)
	}
	// Most runs are too short to gain from more threads.
	threads := min(1+size/bytesPerThread, runtime.GOMAXPROCS(0))
	var archive []byte
	err := b.runTool(ctx, t, threads, files, u.imports,
		func(dir string) []string {
			args := []string{t.tool("compile"), "-p", u.path, "-o", "out", "-pack", "-dwarf=false", "-trimpath", dir, "-I", ".", "-I", t.packages.Dir}
			if !u.trusted {
				args = append(args, "-complete")
			}
			if u.embedded != nil {
				args = append(args, "-embedcfg", embedConfig)
			}
			return append(append(args, "-c", strconv.Itoa(threads), "--"), names...)
		},
		func(out string) (err error) {
			if archive, err = os.ReadFile(out); err == nil && u.cacheKey != "" {
				b.env.Cache.PutBytes(u.cacheKey, archive)
			}
			return err
		})
	return archive, err
}

// compileInTurn lets each unit import those before it.
func (b *builder) compileInTurn(ctx context.Context, t *toolchain, units []unit) (archives map[string][]byte, err error) {
	archives = map[string][]byte{}
	for _, u := range units {
		if u.imports = archives; len(u.files) == 0 {
			continue
		}
		if archives[u.path], err = b.compile(ctx, t, u); err != nil {
			return nil, err
		}
	}
	return archives, nil
}

// link makes the program at target from archives, one of which is "main".
func (b *builder) link(ctx context.Context, t *toolchain, archives map[string][]byte, key, target string) error {
	args := slices.Concat([]string{t.tool("link"), "-o", "out", "-L", ".", "-L", t.packages.Dir}, t.linkFlags(key))
	return b.runTool(ctx, t, 1, nil, archives,
		func(string) []string { return append(args, "main.a") },
		func(out string) error { return cmp.Or(os.Chmod(out, 0o755), os.Rename(out, target)) })
}

func (t *toolchain) linkFlags(key string) []string {
	// macOS wants a UUID in each program. Giving one saves the linker from hashing its output.
	flags := []string{"-s", "-w", "-B", "0x" + key[:32]}
	if !t.olderThan("go1.23") {
		flags = append(flags, "-checklinkname=0") // the harness reaches into the runtime
	}
	return flags
}

// runTool runs the compiler or the linker on nothing but the files given, and
// hands its result to collect.
func (b *builder) runTool(ctx context.Context, t *toolchain, threads int, files map[string]string, archives map[string][]byte,
	args func(dir string) []string, collect func(out string) error,
) error {
	if err := b.cores.Acquire(ctx, 1); err != nil {
		return err
	}
	defer b.cores.Release(1)
	cell, err := b.env.Sandbox.ToolCell()
	if err != nil {
		return err
	}
	defer cell.Close()
	err = cell.WriteAll(files)
	for importPath, archive := range archives {
		err = cmp.Or(err, cell.Write(importPath+".a", archive))
	}
	if err != nil {
		return err
	}
	ran, err := cell.Run(ctx, sandbox.Command{
		Args: args(cell.Dir),
		// These runs are too short to gain from collecting garbage.
		Env:    []string{"GOGC=off", "GOMEMLIMIT=700MiB", fmt.Sprint("GOMAXPROCS=", threads)},
		Read:   append([]string{t.packages.Dir}, sandbox.Libraries...),
		Memory: lang.BuildMemory, Data: lang.BuildMemory,
	}, lang.BuildLimits)
	if err != nil {
		return err
	}
	out := filepath.Join(cell.Dir, "out")
	if ran.Failed || ran.Stop != sandbox.NotStopped {
		return classifyFailure(ran, cell.Output(64<<10), out)
	}
	return collect(out)
}

var (
	// The compiler reports these on a line of its input, which is not to blame.
	toolchainMessage = text.Pattern(`^(could not import|internal compiler error|I/O error)`)
	tooMuchData      = text.Pattern(`too much data|symbol too large|too big`)
)

// classifyFailure returns a rejection or errTooBig where a tool's input is the
// cause. Any other failure is the machine's or the toolchain's.
func classifyFailure(ran sandbox.RunStats, output, out string) error {
	messages := compilerMessages(output)
	switch {
	case slices.Contains([]sandbox.Stop{sandbox.CPU, sandbox.Memory, sandbox.Output, sandbox.Disk}, ran.Stop):
		return errTooBig
	case len(messages) > 0 && !slices.ContainsFunc(messages, func(m message) bool { return toolchainMessage().MatchString(m.text) }):
		return rejection{output}
	case outOfMemory().MatchString(output), tooMuchData().MatchString(output):
		return errTooBig
	case strings.Contains(output, "file too large") && os.WriteFile(out, nil, 0o600) == nil && os.Truncate(out, sandbox.MaxDisk) == nil:
		return errTooBig // the limit that it met is etude's, since the machine allows a file of that size
	}
	lines := strings.SplitN(strings.TrimSpace(output), "\n", 3) // a stack trace may follow
	return fmt.Errorf("the Go toolchain failed: %s", cmp.Or(strings.Join(lists.First(lines, 2), "; "), ran.Status))
}
