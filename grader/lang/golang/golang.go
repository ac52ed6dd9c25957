// Package golang builds Go solutions. It calls the compiler and the linker
// directly, since the go command takes longer to plan a build than they take
// to do it.
package golang

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"example.com/etude/grader/cache"
	"example.com/etude/grader/course"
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
	built   *lang.Built
	archive []byte
}

// Build links the sources into one program where it can, since linking is most
// of the work. One that could disturb the others at start-up is linked alone.
func (l *Language) Build(ctx context.Context, site lang.Site, sources []lang.Source) ([]lang.Built, error) {
	t, err := l.found.Get(ctx, l.findToolchain)
	if err != nil {
		return nil, err
	}
	built := make([]lang.Built, len(sources))
	var batches [][]*job
	var shared []*job
	for i, source := range sources {
		j := &job{built: &built[i]}
		switch j.solution, built[i] = read(t, source); {
		case j.solution == nil:
		case j.isInert():
			shared = append(shared, j)
		default:
			batches = append(batches, []*job{j})
		}
	}
	if len(shared) > 0 {
		batches = append(batches, shared)
	}
	return built, inParallel(ctx, batches, func(ctx context.Context, batch []*job) error { return l.buildBatch(ctx, t, site, batch) })
}

func inParallel[T any](ctx context.Context, items []T, do func(context.Context, T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, item := range items {
		group.Go(func() error { return do(ctx, item) })
	}
	return group.Wait()
}

func (l *Language) buildBatch(ctx context.Context, t *toolchain, site lang.Site, batch []*job) error {
	var names, imports []string
	for _, j := range batch {
		names, imports = append(names, j.name), append(imports, j.imports...)
	}
	key := cache.Key("go program", names)
	program := filepath.Join(site.Dir, fmt.Sprintf("%p%s", batch[0], executableEnding()))
	if !l.env.Cache.GetFile(key, program) {
		if err := l.provide(ctx, t, imports); err != nil {
			return err
		}
		linked, err := l.compileAndLink(ctx, t, site, batch, program)
		if len(linked) > 1 && isFault(err) { // one of them spoils the link for all
			return inParallel(ctx, linked, func(ctx context.Context, j *job) error { return l.buildBatch(ctx, t, site, []*job{j}) })
		} else if len(linked) == 1 && isFault(err) {
			return linked[0].reject(err)
		} else if err != nil {
			return err
		}
		if len(linked) == len(batch) && batch[0].Keep {
			site.Later(func() { _ = l.env.Cache.PutFile(key, program) })
		}
		batch = linked
	}
	for _, j := range batch {
		*j.built = j.launcher(program)
	}
	return nil
}

// compileAndLink returns the jobs that compiled. The others have their faults.
func (l *Language) compileAndLink(ctx context.Context, t *toolchain, site lang.Site, batch []*job, program string) ([]*job, error) {
	archives := map[string][]byte{}
	var err error
	switch only := batch[0]; {
	case only.Kind == course.Tests:
		archives, err = l.compileTests(ctx, t, only.solution)
	case len(batch) == 1: // being the main package itself spares a compile
		archives["main"], err = l.compile(ctx, t, only.unit(true))
	default:
		if err := inParallel(ctx, batch, func(ctx context.Context, j *job) error { return l.compileMember(ctx, t, site, j) }); err != nil {
			return nil, err
		}
		if batch = slices.DeleteFunc(slices.Clone(batch), func(j *job) bool { return j.archive == nil }); len(batch) == 0 {
			return nil, nil
		}
		for _, j := range batch {
			archives[j.name] = j.archive
		}
		main := map[string]string{glueFile: sharedMain(slices.Sorted(maps.Keys(archives)))}
		archives["main"], err = l.compile(ctx, t, unit{path: "main", files: main, imports: archives})
	}
	if err != nil {
		return batch, err
	}
	return batch, l.link(ctx, t, archives, program)
}

func (l *Language) compileMember(ctx context.Context, t *toolchain, site lang.Site, j *job) (err error) {
	key := cache.Key("go archive", j.name)
	if j.Keep && l.env.Cache.Get(key, &j.archive) {
		return nil
	}
	if j.archive, err = l.compile(ctx, t, j.unit(false)); isFault(err) {
		return j.reject(err)
	} else if err == nil && j.Keep {
		site.Later(func() { l.env.Cache.Put(key, j.archive) })
	}
	return err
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
	text, number := &value.Type{Kind: value.String}, &value.Type{Kind: value.Int}
	return lang.Built{
		Command: sandbox.Command{
			Args:   []string{program},
			Env:    []string{fmt.Sprint("GOMAXPROCS=", threads), fmt.Sprint("GOMEMLIMIT=", s.Memory/10*9)},
			Memory: s.Memory + runtimeMemory, Data: s.Memory + runtimeMemory,
		},
		Files: files,
		// A stack doubles as it grows, so a quarter of the memory is the most
		// that ends in "stack overflow" and not in "out of memory".
		Load:       slices.Concat(value.Encode(s.name, text), value.Encode(s.Memory/4, number), value.Encode(int64(s.Cells), number)),
		ReadsInput: s.readsInput(),
	}
}

func executableEnding() string {
	if runtime.GOOS == "windows" {
		return ".exe"
	}
	return ""
}
