package python

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/etude/grader/lang"
)

// interpreterMemory is what Python takes before a solution is loaded.
const interpreterMemory = 16 << 20

// A builder uses the Python that is found when it is first needed.
type builder struct {
	env   lang.Env
	found atomic.Pointer[lang.Once[interpreter]]

	searching     sync.Mutex
	installations map[string]*installation
}

func newBuilder(env lang.Env) lang.Builder {
	b := &builder{env: env, installations: map[string]*installation{}}
	b.found.Store(new(lang.Once[interpreter]))
	return b
}

// Toolchain finds Python.
func (b *builder) Toolchain(ctx context.Context) (lang.Toolchain, error) {
	p, err := b.interpreter(ctx)
	if err != nil {
		return lang.Toolchain{}, err
	}
	return lang.Toolchain{Version: p.version(), Path: p.Executable, Digest: p.Digest, Read: p.readable()}, nil
}

// Build prepares what the harness is to be told.
func (b *builder) Build(ctx context.Context, _ lang.Site, sources []lang.Source) ([]lang.Built, error) {
	p, err := b.interpreter(ctx)
	if err != nil {
		return nil, err
	}
	built := make([]lang.Built, len(sources))
	for i, source := range sources {
		source.Packages = slices.Concat(source.Packages, testPackages(source.Tests))
		command := p.run(harnessFile("boot"), source.Memory)
		command.Preload = preload(source)
		files := lang.Texts(slices.Concat(source.Files, source.Given)...)
		maps.Copy(files, source.Tests)
		reset := resetFor(source)
		built[i] = lang.Built{
			Command: command, Files: files, Reset: reset, Boot: &lang.Boot{Code: p.Bundle, Key: p.Digest},
			Load:   func(source lang.Source) []byte { return load(source, reset == lang.Rerun) },
			Review: func(ctx context.Context, fault *lang.Fault) error { return b.checkModule(ctx, p, fault.Module) },
		}
		built[i].Err = b.supplyPackages(ctx, p, source, &built[i])
	}
	return built, ctx.Err()
}

// common are the modules that solutions often import, and that keep nothing
// which two processes should not share.
var common = strings.Fields("bisect collections copy dataclasses enum fractions functools heapq math operator re string typing")

// preload returns the common modules that a source is likely to import.
func preload(source lang.Source) (modules []string) {
	for _, name := range common {
		if strings.Contains(source.Entry().Text, "import "+name) || strings.Contains(source.Entry().Text, "from "+name) {
			modules = append(modules, name)
		}
	}
	if source.Mode == lang.RunTests {
		modules = append(modules, "unittest")
	}
	return modules
}
