package cases

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

// A part is one file of the course's own code: a reference, a generator or a checker.
type part struct {
	exercise *course.Exercise
	file     course.File
	declared *value.Declarations // of a generator or a checker
}

func referencePart(e *course.Exercise, language string) part {
	return part{e, e.References.Prefer(language), nil}
}

func generatorPart(e *course.Exercise) part { return part{e, *e.Generator, e.Declared.Generators()} }

func checkerPart(e *course.Exercise, language string) part {
	return part{e, e.Checkers.Prefer(language), e.Declared.Checkers()}
}

// partsOf returns what it takes to give an exercise's cases their answers.
func partsOf(e *course.Exercise, language string) (parts []part) {
	if len(e.References) > 0 {
		parts = append(parts, referencePart(e, language))
	}
	if e.Generator != nil && e.Drawn() == nil {
		parts = append(parts, generatorPart(e))
	}
	if len(e.Checkers) > 0 {
		parts = append(parts, checkerPart(e, language))
	}
	return parts
}

func (p part) key() string { return cache.Key(p.exercise.Digest, p.file.Path) }

func (p part) order() run.Order {
	e := p.exercise
	source := lang.Source{Files: []lang.File{{Name: p.file.Name(), Text: p.file.Text}}, Memory: int64(e.Limits.Memory), Seed: e.Course.Seed, Keep: true}
	if p.declared == nil {
		source.Files = e.SourceFiles(p.file.All())
		order := Order(e, p.file.Language, source)
		order.Sources[len(order.Sources)-1].Hidden = false // only the author reads why it does not build
		return order
	}
	source.Mode, source.Signature, source.Declared, source.Helper = lang.CallFunctions, p.declared.Functions[0], p.declared, true
	if e.IsObject() && e.Generator != nil && p.file.Path == e.Generator.Path {
		source.Records = e.Declared
	}
	e.Supply(&source, p.file.Language)
	source.Memory = max(source.Memory, int64(course.DefaultLimits.Memory))
	return run.Order{Language: e.Course.Lang(p.file.Language), Sources: []lang.Source{source}}
}

// Order completes a source as a solution to the exercise. The reference is built by it too.
func Order(e *course.Exercise, language string, source lang.Source) run.Order {
	source.Mode, source.Signature, source.Tests = e.Kind.Mode, e.Signature, e.TestsFor(language, false)
	source.Declared, source.Observed = e.Declared, e.Observed()
	e.Supply(&source, language)
	source.IgnorePrompts = e.Prompts == course.IgnorePrompts
	order := run.Order{Language: e.Course.Lang(language), Sources: []lang.Source{source}}
	if source.Hidden, source.Tests = true, e.TestsFor(language, true); source.Tests != nil {
		order.Sources = append(order.Sources, source)
	}
	return order
}

// programs keeps each part, once it is built.
type programs struct {
	mutex sync.Mutex
	built map[string]*run.Build
	all   []*run.Build // also those that were forgotten, which may still be in use
}

// build returns the first part's build. It builds the others with it, where they are
// lacking, since in some languages many cost little more than one.
func (m *Maker) build(ctx context.Context, parts ...part) (*run.Build, error) {
	p := m.programs
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var keys []string
	var orders []run.Order
	for _, part := range parts {
		if key := part.key(); p.built[key] == nil && !slices.Contains(keys, key) {
			keys, orders = append(keys, key), append(orders, part.order())
		}
	}
	builds, failures := m.Runner.BuildAll(ctx, orders)
	for i, build := range builds {
		if build != nil {
			p.built[keys[i]], p.all = build, append(p.all, build)
		}
	}
	if first := p.built[parts[0].key()]; first != nil {
		return first, nil
	}
	return nil, fmt.Errorf("%s: %w", parts[0].file.Path, failures[0])
}

// Preload builds in one go what the exercises' cases will need in their languages,
// unless those are cached. Whoever needs the cases meets any error again.
func (m *Maker) Preload(ctx context.Context, wanted map[*course.Exercise][]string) {
	var parts []part
	for e, languages := range wanted {
		for _, language := range languages {
			if key, err := m.Key(ctx, e, language); err == nil && e.Practice == nil && !m.isMade(key) {
				parts = append(parts, partsOf(e, language)...)
			}
		}
	}
	// In one order, so that the same parts find their program in the cache again.
	if slices.SortFunc(parts, func(a, b part) int { return strings.Compare(a.file.Path, b.file.Path) }); len(parts) > 0 {
		_, _ = m.build(ctx, parts...)
	}
}

func (m *Maker) isMade(key string) bool {
	_, asked := m.made.Load(key)
	return asked || m.Runner.Cache.Has(key)
}

// Rebuild has the course's programs built anew when they are next needed, as their
// files may be gone.
func (m *Maker) Rebuild() {
	m.programs.mutex.Lock()
	defer m.programs.mutex.Unlock()
	clear(m.programs.built)
}

func (p *programs) close() {
	for _, build := range p.all {
		build.Close()
	}
}
