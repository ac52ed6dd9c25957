package cc

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

//go:embed harness
var harnessFiles embed.FS

var ownInclude = text.Pattern(`#include "(.+)"`)

// harnessSource returns the harness as one text, with its parts in place.
var harnessSource = sync.OnceValue(func() string {
	read := func(name string) string {
		content, _ := harnessFiles.ReadFile("harness/" + name) // or it would not compile
		return string(content)
	}
	return ownInclude().ReplaceAllStringFunc(read("harness.c"), func(line string) string { return read(ownInclude().FindStringSubmatch(line)[1]) })
})

// What is compiled once for a toolchain, by its name in the cache.
const (
	harnessObject = "harness.o"
	headerFile    = "bits/stdc++.h.gch" // where gcc looks for it
)

// A toolchain is a compiler, and what has been compiled ahead with it.
type toolchain struct {
	lang.Toolchain
	clang bool
	flags []string // for a solution and for the precompiled header, which must agree

	compiling sync.Mutex
	compiled  *cache.Folder
	noHeader  bool // it could not be precompiled
}

func (b *builder) findToolchain(ctx context.Context) (*toolchain, error) {
	for _, name := range b.compilers {
		if path, err := exec.LookPath(name); err == nil {
			return b.newToolchain(ctx, path)
		}
	}
	return nil, fmt.Errorf("%s needs a compiler, and neither %s nor %s is on PATH; install one, as with `apt install %s`",
		b.title, b.compilers[0], b.compilers[1], b.debian)
}

func (b *builder) newToolchain(ctx context.Context, path string) (*toolchain, error) {
	// ccache puts itself in the compiler's place, and cannot reach its files from the sandbox.
	if target, _ := filepath.EvalSymlinks(path); filepath.Base(target) == "ccache" {
		path = "/usr/bin/" + filepath.Base(path)
	}
	output, err := exec.CommandContext(ctx, path, "--version").Output()
	if err != nil {
		return nil, fmt.Errorf("%s does not start: %w", path, err)
	}
	version, _, _ := strings.Cut(string(output), "\n")
	t := &toolchain{clang: strings.Contains(version, "clang")}
	// At -O2 recursion turns into loops, and a crash loses its callers. The library's own
	// checks make an index out of range a crash on every run, and not only on some.
	t.flags = []string{
		b.standard, "-O1", "-g1", "-w", "-pthread", "-fno-pie", "-fno-optimize-sibling-calls", "-fsanitize-coverage=trace-pc",
		"-U_FORTIFY_SOURCE", "-D_GLIBCXX_ASSERTIONS",
	}
	if t.clang { // or else crashes on several lines share their code, which then has no line
		t.flags = append(t.flags, "-mllvm", "-enable-tail-merge=false")
	}
	t.Version, t.Path, t.Read = version, path, ownFolders(path)
	t.Digest = cache.Key(version, disk.Stamp(path), t.flags, harnessSource())
	t.compiled = b.env.Cache.Folder(b.name + "-" + t.Digest[:16])
	return t, nil
}

// ownFolders returns where a compiler that is not the system's, such as conda's or one
// below /opt, keeps its parts. All else below its prefix may be anybody's.
func ownFolders(compiler string) (folders []string) {
	target, err := filepath.EvalSymlinks(compiler)
	prefix := filepath.Dir(filepath.Dir(target))
	if err != nil || filepath.Base(filepath.Dir(target)) != "bin" || prefix == "/usr" || prefix == "/" {
		return nil
	}
	for _, pattern := range []string{"bin", "include", "lib", "lib64", "libexec", "*-linux-gnu"} {
		found, _ := filepath.Glob(filepath.Join(prefix, pattern))
		folders = append(folders, found...)
	}
	return slices.Clip(folders)
}

// harness returns the compiled harness.
func (b *builder) harness(ctx context.Context, t *toolchain) ([]byte, error) {
	t.compiling.Lock()
	defer t.compiling.Unlock()
	if !t.compiled.Has(harnessObject) {
		// The harness must make no calls that the linker would turn back on it.
		if err := b.compileAhead(ctx, t, harnessObject, "harness.c", harnessSource(), "-c", "-O2", "-fno-builtin", "-U_FORTIFY_SOURCE", "-fPIE", "-x", "c"); err != nil {
			return nil, err
		}
	}
	return os.ReadFile(filepath.Join(t.compiled.Dir, harnessObject))
}

// With clang the header is put before the source, so nothing else may stand before it there.
var (
	includesAll      = text.Pattern(`#\s*include\s*[<"]bits/stdc\+\+\.h[>"]`)
	includesAllFirst = text.Pattern(`^(\s|//[^\n\\]*\n|/\*([^*]|\*+[^*/])*\*+/)*#\s*include\s*<bits/stdc\+\+\.h>`)
)

// headerFlags returns the flags with which a source gets the precompiled <bits/stdc++.h>,
// if it can use that. It builds the same without them.
func (b *builder) headerFlags(ctx context.Context, t *toolchain, files []lang.File) []string {
	pattern, flags := includesAll, []string{"-I", t.compiled.Dir}
	if t.clang {
		pattern, flags = includesAllFirst, []string{"-include-pch", filepath.Join(t.compiled.Dir, headerFile)}
	}
	if b.source != "c++" || !pattern().MatchString(files[0].Text) || t.clang && len(files) > 1 {
		return nil
	}
	t.compiling.Lock()
	defer t.compiling.Unlock()
	if !t.noHeader && !t.compiled.Has(headerFile) {
		b.env.Progress("Compiling <bits/stdc++.h>, once.")
		if b.compileAhead(ctx, t, headerFile, "all.h", "#include <bits/stdc++.h>\n", slices.Concat(t.flags, []string{"-x", "c++-header"})...) != nil {
			t.noHeader = ctx.Err() == nil
			return nil
		}
	}
	if t.noHeader {
		return nil
	}
	return flags
}

// compileAhead compiles a source of etude's own into the cache. The source stays there too,
// since clang looks for it when it reads a precompiled header.
func (b *builder) compileAhead(ctx context.Context, t *toolchain, name, sourceName, source string, flags ...string) error {
	if err := t.compiled.Put(sourceName, []byte(source)); err != nil {
		return err
	}
	dir, err := b.env.Sandbox.TempDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	compile := exec.CommandContext(ctx, t.Path, slices.Concat(flags, []string{"-o", "out", filepath.Join(t.compiled.Dir, sourceName)})...)
	compile.Dir = dir
	compile.Env = []string{"PATH=" + os.Getenv("PATH"), "TMPDIR=" + dir}
	compile.WaitDelay = time.Second // the compiler's own children outlive it
	if output, err := compile.CombinedOutput(); err != nil {
		return fmt.Errorf("%s cannot compile etude's %s (%w): %s\nIt needs the headers of the C library, as from `apt install %s`",
			t.Path, name, err, text.Excerpt(string(bytes.TrimSpace(output))), b.debian)
	}
	content, err := os.ReadFile(filepath.Join(dir, "out"))
	if err != nil {
		return err
	}
	return t.compiled.Put(name, content)
}
