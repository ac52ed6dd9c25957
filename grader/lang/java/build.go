package java

import (
	"context"
	"errors"
	"slices"
	"sync"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/java/classfile"
)

type builder struct {
	env       lang.Env
	found     lang.Once[toolchain]
	compilers compilers
	warmed    sync.Once
}

// Toolchain finds the JDK.
func (b *builder) Toolchain(ctx context.Context) (lang.Toolchain, error) {
	t, err := b.found.Get(ctx, b.findToolchain)
	if err != nil {
		return lang.Toolchain{}, err
	}
	return t.Toolchain, nil
}

// Build compiles each source by itself.
func (b *builder) Build(ctx context.Context, _ lang.Site, sources []lang.Source) ([]lang.Built, error) {
	t, err := b.found.Get(ctx, b.findToolchain)
	if err != nil {
		return nil, err
	}
	harness, err := b.prepare(ctx, t)
	if err != nil {
		return nil, err
	}
	return lang.BuildEach(sources, func(_ int, source lang.Source) (lang.Built, error) { return b.build(ctx, t, harness, source) })
}

func (b *builder) build(ctx context.Context, t *toolchain, harness string, source lang.Source) (_ lang.Built, err error) {
	files := slices.Concat(source.Files, inPackageOf(source.Entry(), slices.Concat(source.GivenCode(extension), provided(source))))
	key := cache.Key("java", t.Digest, files)
	var compiled compilation
	if !source.Keep || !b.env.Cache.Get(key, &compiled) {
		if compiled, err = b.compile(ctx, t, harness, files); err != nil || compiled.Faults != nil {
			return lang.Built{Faults: compiled.Faults}, err
		} else if source.Keep {
			b.env.Cache.Put(key, compiled)
		}
	}
	s, err := newSolution(source, compiled.Classes)
	if err != nil {
		return lang.Built{}, err
	}
	if faults := s.firstViolation(); faults != nil {
		return lang.Built{Faults: faults}, nil
	}
	outline, readsInput := s.outline(), s.readsInput()
	s.reruns = s.mayRerun()
	s.instrument()
	reset := lang.Reload
	if s.reruns {
		reset = lang.Rerun
		s.linkThroughHarness()
	}
	counted, err := s.job()
	traced := counted
	if source.Trace != nil && err == nil {
		s.trace()
		traced, err = s.job()
	}
	if errors.Is(err, classfile.ErrTooLarge) {
		return lang.Built{Faults: lang.Refuse(lang.Place{}, "a method or a class is too large for its steps to be counted; split it up")}, nil
	}
	return lang.Built{
		// The stack comes on top of the heap.
		Command: t.command(harness, source.Memory, min(source.Memory, 512<<20)),
		Files:   lang.Texts(source.Given...),
		Load: func(source lang.Source) []byte {
			if source.Trace != nil && source.Trace.Costs > 0 { // the count itself takes the samples
				return append(settings(source), counted...)
			}
			return append(settings(source), traced...)
		},
		Warm:    func(ctx context.Context) { b.warm(ctx, t, harness) },
		Outline: outline, ReadsInput: readsInput, Reset: reset, StartsIdle: true,
	}, err
}
