// Package golang builds Go solutions. It calls the compiler and the linker
// directly, since the go command takes longer to plan a build than they take
// to do it.
package golang

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/value"
)

// runtimeMemory is what Go's runtime maps before a program has done anything.
const runtimeMemory = 64 << 20

// Language is Go.
type Language struct {
	env   lang.Env
	found lang.Once[toolchain]
	cores *semaphore.Weighted // held by each compiler and linker, however many builds there are
}

// New returns Go, as found on PATH when it is first needed.
func New(env lang.Env) *Language {
	return &Language{env: env, cores: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0)))}
}

// Toolchain finds Go. Its programs need to read nothing.
func (l *Language) Toolchain(ctx context.Context) (lang.Toolchain, error) {
	t, err := l.found.Get(ctx, l.findToolchain)
	if err != nil {
		return lang.Toolchain{}, err
	}
	return lang.Toolchain{Version: t.GOVERSION, Path: t.Command, Digest: t.key}, nil
}

// A job is a source on its way through the build.
type job struct {
	*solution
	built *lang.Built
	part  part // if it can be merged
}

// Build makes one program of the sources where it can, since starting the
// compiler and linking are most of the work. One that could disturb the others
// is built alone.
func (l *Language) Build(ctx context.Context, site lang.Site, sources []lang.Source) ([]lang.Built, error) {
	t, err := l.found.Get(ctx, l.findToolchain)
	if err != nil {
		return nil, err
	}
	built := make([]lang.Built, len(sources))
	var alone, merged []*job
	for i, source := range sources {
		j := &job{built: &built[i]}
		switch j.solution, built[i] = read(t, source); {
		case j.solution == nil:
		case len(sources) > 1 && j.canMerge():
			j.part, merged = j.asPart(i), append(merged, j)
		default:
			alone = append(alone, j)
		}
	}
	return built, l.buildEach(ctx, t, site, alone, merged)
}

func (l *Language) buildEach(ctx context.Context, t *toolchain, site lang.Site, alone, merged []*job) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, batch := range slices.AppendSeq(batches(merged), slices.Chunk(alone, 1)) {
		group.Go(func() error { return l.buildBatch(ctx, t, site, batch) })
	}
	return group.Wait()
}

func (l *Language) buildBatch(ctx context.Context, t *toolchain, site lang.Site, batch []*job) error {
	var names []string
	for _, j := range batch {
		names = append(names, j.name)
	}
	key := cache.Key("go program", names)
	program := filepath.Join(site.Dir, fmt.Sprintf("%p%s", batch[0], executableEnding()))
	if !l.env.Cache.GetFile(key, program) {
		switch err := l.compileAndLink(ctx, t, batch, program); {
		case isFault(err) && len(batch) == 1:
			return batch[0].reject(err)
		case isFault(err):
			blamed, others := blame(batch, err.Error())
			return l.buildEach(ctx, t, site, blamed, others)
		case err != nil:
			return err
		case batch[0].Keep:
			site.Later(func() { _ = l.env.Cache.PutFile(key, program) })
		}
	}
	for _, j := range batch {
		*j.built = j.launcher(program)
	}
	return nil
}

func (l *Language) compileAndLink(ctx context.Context, t *toolchain, batch []*job, program string) error {
	var imports []string
	for _, j := range batch {
		imports = append(imports, j.imports...)
	}
	err := l.provide(ctx, t, imports)
	archives := map[string][]byte{}
	switch first := batch[0]; {
	case err != nil:
	case first.Kind == course.Tests:
		archives, err = l.compileTests(ctx, t, first.solution)
	case len(batch) == 1:
		archives["main"], err = l.compile(ctx, t, first.unit())
	default:
		archives["main"], err = l.compile(ctx, t, merge(batch))
	}
	if err != nil {
		return err
	}
	return l.link(ctx, t, archives, program)
}

func isFault(err error) bool {
	_, rejected := errors.AsType[rejection](err)
	return rejected || errors.Is(err, errTooBig)
}

// reject records why the job did not build, unless the fault is not its own.
func (j *job) reject(err error) error {
	if errors.Is(err, errTooBig) {
		*j.built = lang.TooBig()
	} else if j.built.Faults = j.compileFaults(err.Error()); len(j.built.Faults) == 0 {
		return fmt.Errorf("the Go toolchain failed on %s: %s", j.Name, strings.TrimSpace(err.Error()))
	}
	return nil
}

func (s *solution) launcher(program string) lang.Built {
	// One thread keeps the plain step counter exact. Tests may need real concurrency.
	threads := 1
	files := map[string]string{}
	if s.Kind == course.Tests {
		threads, files = 4, testData(s.Tests)
	}
	return lang.Built{
		Command: sandbox.Command{
			Args:   []string{program},
			Env:    []string{fmt.Sprint("GOMAXPROCS=", threads), fmt.Sprint("GOMEMLIMIT=", s.Memory/10*9)},
			Memory: s.Memory + runtimeMemory, Data: s.Memory + runtimeMemory,
		},
		Files: files,
		// A stack doubles as it grows, so a quarter of the memory is the most
		// that ends in "stack overflow" and not in "out of memory".
		Load:       slices.Concat(value.Encode(s.name, value.Text), value.Encode(s.Memory/4, value.Number), value.Encode(int64(s.Cells), value.Number)),
		ReadsInput: s.readsInput(), Stateless: s.isStateless(),
	}
}

func executableEnding() string {
	if runtime.GOOS == "windows" {
		return ".exe"
	}
	return ""
}
