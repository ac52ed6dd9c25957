package golang

import (
	"context"
	"embed"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/etude/grader/internal/cache"
)

//go:embed harness
var harnessFiles embed.FS

const (
	harnessRoot = "example.com/etude/grader/lang/golang/"
	harnessPath = harnessRoot + "harness"
)

var harnessDigest = sync.OnceValue(func() string {
	var contents []any
	_ = fs.WalkDir(harnessFiles, ".", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := harnessFiles.ReadFile(name) // a folder has none
		contents = append(contents, content)
		return nil
	})
	return cache.Key(contents...)
})

// firstPackages are built together on an empty cache. Generators and most
// solutions need them, and they fill the cores while the runtime compiles.
var firstPackages = []string{"runtime", "syscall", "math/rand/v2", "slices"}

func (t *toolchain) archive(importPath string) string {
	return filepath.Join(t.packages, filepath.FromSlash(importPath)+".a")
}

// lacking returns those of the packages that have yet to be compiled.
func (t *toolchain) lacking(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, err := os.Stat(t.archive(path))
		return err == nil || path == "unsafe"
	})
}

// provide makes standard and harness packages ready to be imported. They are
// copied out of Go's cache, which may be trimmed or cleaned at any time.
func (l *Language) provide(ctx context.Context, t *toolchain, paths []string) error {
	if paths = t.lacking(paths); len(paths) == 0 {
		return nil
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	standard := slices.Clone(firstPackages)
	own := map[string]map[string]string{}
	for _, importPath := range append(paths, harnessPath) {
		if dir, ok := strings.CutPrefix(importPath, harnessRoot); ok {
			files, imports := harnessPackage(dir)
			own[importPath], standard = files, append(standard, imports...)
		} else {
			standard = append(standard, importPath)
		}
	}
	if err := l.provideStandard(ctx, t, t.lacking(standard)); err != nil {
		return err
	}
	// The harness comes first, since its other packages import it.
	for _, importPath := range append([]string{harnessPath}, paths...) {
		if len(t.lacking([]string{importPath})) == 1 {
			if err := l.provideOwn(ctx, t, importPath, own[importPath]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *Language) provideStandard(ctx context.Context, t *toolchain, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	// With Go's own cache warm, it is over before anybody could read of it.
	telling := time.AfterFunc(300*time.Millisecond, func() {
		l.env.Progress("Compiling parts of Go's standard library. Each part is compiled only once.")
	})
	defer telling.Stop()
	listed, err := l.goCommand(ctx, t, append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)...)
	if err != nil {
		return err
	}
	// A package is listed after those it needs, so one that is present is complete.
	for line := range strings.Lines(string(listed)) {
		importPath, export, _ := strings.Cut(strings.TrimSpace(line), " ")
		if export != "" && len(t.lacking([]string{importPath})) == 1 {
			if err := cache.Install(export, t.archive(importPath)); err != nil {
				return err
			}
		}
	}
	return nil
}

// harnessPackage returns the sources in dir and their standard imports.
func harnessPackage(dir string) (files map[string]string, imports []string) {
	files = map[string]string{}
	names, _ := fs.Glob(harnessFiles, dir+"/*.go")
	for _, name := range names {
		content, _ := harnessFiles.ReadFile(name)
		files["etude-"+path.Base(name)] = string(content)
		file, _ := parser.ParseFile(token.NewFileSet(), name, content, parser.ImportsOnly)
		imports = append(imports, importsOf(file)...)
	}
	return files, slices.DeleteFunc(imports, func(path string) bool { return path == harnessPath })
}

func (l *Language) provideOwn(ctx context.Context, t *toolchain, importPath string, files map[string]string) error {
	archive, err := l.compile(ctx, t, unit{path: importPath, files: files, trusted: true})
	if err != nil {
		return fmt.Errorf("compiling %s with %s: %v", importPath, t.GOVERSION, err)
	}
	dir, err := l.env.Sandbox.TempDir()
	if err != nil {
		return err
	}
	staged := filepath.Join(dir, "archive")
	if err := os.WriteFile(staged, archive, 0o600); err != nil {
		return err
	}
	return cache.Install(staged, t.archive(importPath))
}
