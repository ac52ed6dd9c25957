package golang

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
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
	"example.com/etude/grader/internal/disk"
)

// ownFiles are the harness, and the code that rewrites and builds a solution.
//
//go:embed harness *.go
var ownFiles embed.FS

const (
	harnessRoot = "example.com/etude/grader/lang/golang/"
	harnessPath = harnessRoot + "harness"
	meterPath   = harnessPath + "/meter"
)

var ownDigest = sync.OnceValue(func() string {
	var contents []any
	_ = fs.WalkDir(ownFiles, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && !strings.HasSuffix(name, "_test.go") {
			content, _ := ownFiles.ReadFile(name)
			contents = append(contents, content)
		}
		return nil
	})
	return cache.Key(contents...)
})

// firstPackages are built together on an empty cache. Generators and most
// solutions need them, and they fill the cores while the runtime compiles.
var firstPackages = []string{"runtime", "syscall", "math/rand/v2", "slices"}

// importsKey is that of the cache's entry with a compiled package's imports.
func (t *toolchain) importsKey(importPath string) string {
	return cache.Key("go imports", t.digest, importPath)
}

// wasCompiled reports whether a package has been compiled, though it may since be damaged.
func (t *toolchain) wasCompiled(importPath string) bool {
	return t.packages != nil && disk.Exists(t.packages.Dir, importPath+".a")
}

// isReady reports whether a package and all that it needs are compiled and
// undamaged. It notes each answer in known.
func (b *builder) isReady(t *toolchain, importPath string, known map[string]bool) bool {
	ready, ok := known[importPath]
	if ok || importPath == "unsafe" {
		return ready || !ok
	}
	imports, ok := t.imports[importPath]
	if !ok && b.env.Cache.Get(t.importsKey(importPath), &imports) {
		t.imports[importPath], ok = imports, true
	}
	known[importPath] = ok && t.packages.Has(importPath+".a") && len(b.lacking(t, imports, known)) == 0
	return known[importPath]
}

func (b *builder) lacking(t *toolchain, paths []string, known map[string]bool) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return b.isReady(t, path, known) })
}

func (b *builder) store(t *toolchain, importPath string, imports []string, archive []byte) error {
	b.env.Cache.Put(t.importsKey(importPath), imports)
	t.imports[importPath] = imports
	return t.packages.Put(importPath+".a", archive)
}

// provide makes standard and harness packages ready to be imported and linked.
func (b *builder) provide(ctx context.Context, t *toolchain, paths []string) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	known := map[string]bool{}
	if paths = b.lacking(t, slices.Concat([]string{"runtime", harnessPath}, paths), known); len(paths) == 0 {
		return nil
	}
	standard := slices.Clone(firstPackages)
	var own []string // each after those that it imports
	var visit func(importPath string)
	visit = func(importPath string) {
		if !strings.HasPrefix(importPath, harnessRoot) || importPath == meterPath {
			standard = append(standard, importPath)
		} else if !b.isReady(t, importPath, known) && !slices.Contains(own, importPath) {
			_, imports := harnessPackage(importPath)
			for _, imported := range imports {
				visit(imported)
			}
			own = append(own, importPath)
		}
	}
	for _, importPath := range paths {
		visit(importPath)
	}
	if err := b.provideStandard(ctx, t, b.lacking(t, standard, known), known); err != nil {
		return err
	}
	for _, importPath := range own {
		files, imports := harnessPackage(importPath)
		archive, err := b.compile(ctx, t, unit{path: importPath, files: files, trusted: true})
		if err != nil {
			return fmt.Errorf("compiling %s with %s: %v", importPath, t.GOVERSION, err) // not %w, as it is no solution's fault
		}
		if err := b.store(t, importPath, imports, archive); err != nil {
			return err
		}
	}
	return nil
}

// provideStandard copies packages out of Go's cache, which may be trimmed or
// cleaned at any time.
func (b *builder) provideStandard(ctx context.Context, t *toolchain, paths []string, known map[string]bool) error {
	if len(paths) == 0 {
		return nil
	}
	// With Go's own cache warm, it is over before anybody could read of it.
	telling := time.AfterFunc(300*time.Millisecond, func() {
		b.env.Progress("Compiling parts of Go's standard library, once. Code in Go needs them, and that may be the course's own tests.")
	})
	defer telling.Stop()
	overlay, err := b.writeOverlay(ctx, t, paths)
	if err != nil {
		return err
	}
	defer os.RemoveAll(filepath.Dir(overlay))
	const format = "{{if .Export}}{{.Export}}\t{{.ImportPath}}{{range .Imports}}\t{{.}}{{end}}{{end}}"
	// The linker would load the symbols for debugging only to drop them.
	listed, err := b.goCommand(ctx, t, append([]string{"list", "-overlay", overlay, "-gcflags=all=-dwarf=false", "-export", "-deps", "-f", format}, paths...)...)
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(listed)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		if len(fields) < 2 || b.isReady(t, fields[1], known) {
			continue
		}
		archive, err := os.ReadFile(fields[0])
		if err != nil {
			return err
		}
		// Go names such a file by its hash, but checks only its size.
		if hash, ok := strings.CutSuffix(filepath.Base(fields[0]), "-d"); ok && hash != fmt.Sprintf("%x", sha256.Sum256(archive)) {
			return fmt.Errorf("%s, in Go's build cache, is damaged; run `go clean -cache`", fields[0])
		}
		if err := b.store(t, fields[1], fields[2:], archive); err != nil {
			return err
		}
	}
	return nil
}

// harnessPackage returns the sources and the imports of a package of the harness.
func harnessPackage(importPath string) (files map[string]string, imports []string) {
	files = map[string]string{}
	names, _ := fs.Glob(ownFiles, strings.TrimPrefix(importPath, harnessRoot)+"/*.go")
	for _, name := range names {
		content, _ := ownFiles.ReadFile(name)
		files["etude-"+path.Base(name)] = string(content)
		file, _ := parse(token.NewFileSet(), name, string(content))
		imports = append(imports, importsOf(file)...)
	}
	return files, imports
}
