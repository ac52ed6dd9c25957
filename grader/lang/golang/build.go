package golang

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
)

// runtimeMemory is what Go's runtime maps before a program has done anything.
const runtimeMemory = 64 << 20

// variableBytes is how much of a variable's text a trace has by default.
const variableBytes = 1000

// A builder uses the Go that is on PATH when it is first needed.
type builder struct {
	env   lang.Env
	found lang.Once[toolchain]
	cores *semaphore.Weighted // held by each compiler and linker, however many builds there are
}

func newBuilder(env lang.Env) lang.Builder {
	return &builder{env: env, cores: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0)))}
}

// Toolchain finds Go. Its programs need to read nothing.
func (b *builder) Toolchain(ctx context.Context) (lang.Toolchain, error) {
	t, err := b.found.Get(ctx, b.findToolchain)
	if err != nil {
		return lang.Toolchain{}, err
	}
	return lang.Toolchain{Version: t.GOVERSION, Path: t.Command, Digest: t.digest}, nil
}

// A job is a source on its way through the build.
type job struct {
	*solution
	built *lang.Built
}

// Build makes one program of the sources where it can, since starting the
// compiler and linking are most of the work. One that could disturb the others
// is built alone.
func (b *builder) Build(ctx context.Context, site lang.Site, sources []lang.Source) ([]lang.Built, error) {
	t, err := b.found.Get(ctx, b.findToolchain)
	if err != nil {
		return nil, err
	}
	built := make([]lang.Built, len(sources))
	var alone, merged []*job
	for i, source := range sources {
		source.Given = lists.Filter(source.Given, func(f lang.File) bool { return path.Ext(f.Name) != ".go" || t.builds(f.Name, f.Text) })
		s, faults := read(source)
		if faults == nil {
			faults = s.firstViolation(t)
		} else if t.isNewerThanEtude() {
			faults, built[i].Err = b.askCompiler(ctx, t, s, faults[0])
		}
		if built[i].Faults = faults; faults != nil || built[i].Err != nil {
			continue
		}
		if s.scopes = findScopes(s.trees()...); s.isTangled() {
			built[i].Faults = lang.TooBig()
			continue
		}
		s.rewrite(t)
		if j := (&job{solution: s, built: &built[i]}); len(sources) > 1 && s.canMerge() {
			merged = append(merged, j)
		} else {
			alone = append(alone, j)
		}
	}
	return built, b.buildEach(ctx, t, site, alone, merged)
}

// askCompiler has the compiler judge a source that etude's older parser cannot read.
func (b *builder) askCompiler(ctx context.Context, t *toolchain, s *solution, unread lang.Fault) ([]lang.Fault, error) {
	err := b.provide(ctx, t, slices.DeleteFunc(s.imports, func(path string) bool { return !t.isStandard(path) }))
	if err == nil {
		_, err = b.compile(ctx, t, unit{path: testedPath, files: lang.Texts(compiledFiles(s.Source)...)})
	}
	switch {
	case isFault(err):
		return s.faultsOf(err), nil
	case err == nil:
		err = fmt.Errorf("%s compiles it, but this etude was built with %s and cannot read it (%s); update etude", t.GOVERSION, runtime.Version(), unread.Text)
	}
	return nil, err
}

func (b *builder) buildEach(ctx context.Context, t *toolchain, site lang.Site, alone, merged []*job) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, batch := range slices.AppendSeq(slices.Collect(slices.Chunk(merged, maxMerged)), slices.Chunk(alone, 1)) {
		group.Go(func() error { return b.buildBatch(ctx, t, site, batch) })
	}
	return group.Wait()
}

func (b *builder) buildBatch(ctx context.Context, t *toolchain, site lang.Site, batch []*job) error {
	var names []string
	for _, j := range batch {
		names = append(names, j.name)
	}
	key := cache.Key("go program", names)
	program := filepath.Join(site.Dir, lang.Executable(fmt.Sprintf("%p", batch[0])))
	if !batch[0].Keep || !b.env.Cache.GetFile(key, program) {
		err := b.compileAndLink(ctx, t, batch, key, program)
		if err != nil && !isFault(err) && ctx.Err() == nil { // the cache may have been emptied or damaged meanwhile
			t.packages.Recheck()
			err = b.compileAndLink(ctx, t, batch, key, program)
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil && len(batch) > 1:
			blamed, others := blame(batch, err.Error())
			return b.buildEach(ctx, t, site, blamed, others)
		case isFault(err) && !errors.Is(err, errTooBig) && batch[0].dropCharges(t, err.Error()):
			return b.buildBatch(ctx, t, site, batch)
		case isFault(err):
			batch[0].built.Faults = batch[0].faultsOf(err)
			return nil
		case err != nil:
			batch[0].built.Err = b.env.Sandbox.Explain(err)
			return nil
		case batch[0].Keep:
			site.Later(func() { b.env.Cache.PutFile(key, program) })
		}
	}
	for _, j := range batch {
		*j.built = j.launcher(program)
	}
	return nil
}

func (b *builder) compileAndLink(ctx context.Context, t *toolchain, batch []*job, key, program string) error {
	var imports []string
	for _, j := range batch {
		imports = append(imports, j.imports...)
	}
	if err := b.provide(ctx, t, imports); err != nil {
		return err
	}
	link := func(archives map[string][]byte, err error) error {
		if err != nil {
			return err
		}
		return b.link(ctx, t, archives, key, program)
	}
	switch first := batch[0]; {
	case first.Mode == lang.RunTests:
		return b.buildTests(ctx, t, first.solution, link)
	case len(batch) == 1:
		return link(b.compileInTurn(ctx, t, []unit{first.unit()}))
	}
	return link(b.compileInTurn(ctx, t, []unit{merge(batch)}))
}

func isFault(err error) bool {
	_, rejected := errors.AsType[rejection](err)
	return rejected || errors.Is(err, errTooBig)
}

// faultsOf tells the student of an error for which isFault holds.
func (s *solution) faultsOf(err error) []lang.Fault {
	if errors.Is(err, errTooBig) {
		return lang.TooBig()
	}
	return s.compileFaults(err.Error())
}

func (s *solution) launcher(program string) lang.Built {
	// One thread that no signal interrupts keeps the plain counter exact. Tests may need real concurrency.
	env := []string{"GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1"}
	files := lang.Texts(s.Given...)
	if s.Mode == lang.RunTests {
		env = []string{"GOMAXPROCS=4"}
		maps.Copy(files, s.testData())
	}
	reset := s.reset()
	return lang.Built{
		Command: sandbox.Command{
			Args:   []string{program},
			Env:    append(env, fmt.Sprint("GOMEMLIMIT=", s.Memory/10*9)),
			Memory: s.Memory + runtimeMemory, Data: s.Memory + runtimeMemory,
		},
		Files:      files,
		Load:       func(source lang.Source) []byte { return s.load(source, reset == lang.Rerun) },
		ReadsInput: slices.ContainsFunc(s.files, (*sourceFile).readsInput),
		Reset:      reset,
	}
}

// load returns what the harness reads when it starts.
func (s *solution) load(source lang.Source, reruns bool) []byte {
	trace := cmp.Or(source.Trace, &lang.Trace{})
	var request lang.Request
	// A stack doubles as it grows, so a quarter of the memory is the most
	// that ends in "stack overflow" and not in "out of memory".
	request.Add(s.name, source.Memory/4, trace.Cells, trace.Lines, cmp.Or(trace.Width, variableBytes), trace.Costs, trace.From, source.Seed, reruns)
	return request
}
