package golang

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
)

// A unit is one package to compile.
type unit struct {
	path    string
	files   map[string]string
	last    string            // the file whose init must run after the others'
	imports map[string][]byte // archives beyond the toolchain's, by import path
	trusted bool              // it may use compiler directives
}

// A rejection is a tool's complaint about its input.
type rejection struct{ output string }

func (r rejection) Error() string { return r.output }

var errTooBig = errors.New("the build ran into a limit")

func (l *Language) compile(ctx context.Context, t *toolchain, u unit) ([]byte, error) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(u.files)), func(name string) bool { return name == u.last })
	if u.last != "" {
		names = append(names, u.last)
	}
	var archive []byte
	err := l.runTool(ctx, t, u.files, u.imports,
		func(dir string) []string {
			args := []string{t.tool("compile"), "-p", u.path, "-o", "out", "-pack", "-dwarf=false", "-trimpath", dir, "-I", ".", "-I", t.packages}
			if !u.trusted {
				args = append(args, "-complete")
			}
			return append(append(args, "--"), names...)
		},
		func(out string) (err error) {
			archive, err = os.ReadFile(out)
			return err
		})
	return archive, err
}

// link makes the program at target from archives, one of which is "main".
func (l *Language) link(ctx context.Context, t *toolchain, archives map[string][]byte, target string) error {
	return l.runTool(ctx, t, nil, archives,
		func(string) []string {
			return []string{t.tool("link"), "-o", "out", "-s", "-w", "-B", "none", "-checklinkname=0", "-L", ".", "-L", t.packages, "main.a"}
		},
		func(out string) error { return cmp.Or(os.Chmod(out, 0o755), os.Rename(out, target)) })
}

// runTool runs the compiler or the linker on nothing but the files given, and
// hands its result to collect.
func (l *Language) runTool(ctx context.Context, t *toolchain, files map[string]string, archives map[string][]byte,
	args func(dir string) []string, collect func(out string) error,
) error {
	if err := l.cores.Acquire(ctx, 1); err != nil {
		return err
	}
	defer l.cores.Release(1)
	cell, err := l.env.Sandbox.ToolCell()
	if err != nil {
		return err
	}
	defer cell.Close()
	for name, content := range files {
		err = cmp.Or(err, cell.Write(name, []byte(content)))
	}
	for importPath, archive := range archives {
		err = cmp.Or(err, cell.Write(importPath+".a", archive))
	}
	if err != nil {
		return err
	}
	ran, err := cell.Run(ctx, sandbox.Command{
		Args: args(cell.Dir),
		// These runs are too short to gain from collecting garbage or from more threads.
		Env:    []string{"GOGC=off", "GOMEMLIMIT=700MiB", "GOMAXPROCS=1"},
		Read:   append([]string{t.packages}, sandbox.Libraries...),
		Memory: lang.BuildMemory, Data: lang.BuildMemory,
	}, lang.BuildLimits)
	output := cell.Output(64 << 10)
	switch {
	case err != nil:
		return err
	case ran.Stop != sandbox.NotStopped || ran.Failed && (outOfMemory().MatchString(output) || strings.Contains(output, "file too large")):
		return errTooBig
	case ran.Failed:
		return rejection{cmp.Or(output, ran.Status)}
	}
	return collect(filepath.Join(cell.Dir, "out"))
}
