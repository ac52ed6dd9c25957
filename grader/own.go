package grader

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

// This file builds and calls the course's own code: references, generators and
// checkers. Each is built once, and kept for as long as the grader.

// A part is one file of that code.
type part struct {
	key     string
	file    course.File
	sources []lang.Source
}

func referencePart(e *course.Exercise, language string) part {
	file := e.References.Prefer(language)
	p := part{cache.Key(e.Digest, file.Path), file, sources(FromFile(e, file), true, false)}
	p.sources[0].Hidden = false // only the author reads why it does not build
	return p
}

func generatorPart(e *course.Exercise) part {
	return helperPart(e, *e.Generator, e.Signature.Generator())
}

func checkerPart(e *course.Exercise, language string) part {
	return helperPart(e, e.Checkers.Prefer(language), e.Signature.Checker())
}

func helperPart(e *course.Exercise, file course.File, signature *value.Signature) part {
	return part{cache.Key(e.Digest, file.Path), file, []lang.Source{{
		Files: []lang.File{{Name: file.Name(), Text: file.Text}}, Mode: lang.CallFunctions, Signature: signature,
		Memory: int64(max(e.Limits.Memory, course.DefaultLimits.Memory)), Helper: true, Keep: true,
	}}}
}

// partsOf returns what it takes to give an exercise's cases their answers.
func partsOf(e *course.Exercise, language string) []part {
	parts := []part{referencePart(e, language)}
	if e.Generator != nil && e.Drawn() == nil {
		parts = append(parts, generatorPart(e))
	}
	if len(e.Checkers) > 0 {
		parts = append(parts, checkerPart(e, language))
	}
	return parts
}

// A batch is the sources of some parts in one language. They are built together
// when the first is needed, since in Go many cost little more than one.
type batch struct {
	sources  []lang.Source
	programs lang.Once[[]*run.Program]
}

// A slot is where a part's sources begin in a batch.
type slot struct {
	batch *batch
	first int
}

// plan puts the parts that have no slot yet into new batches. It builds nothing.
func (k *kept) plan(parts ...part) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	batches := map[string]*batch{}
	for _, p := range parts {
		if _, planned := k.slots[p.key]; planned {
			continue
		}
		b := cmp.Or(batches[p.file.Language], &batch{})
		k.slots[p.key] = slot{b, len(b.sources)}
		b.sources, batches[p.file.Language] = append(b.sources, p.sources...), b
	}
}

// own returns the programs of a part, which the caller must not close.
func (g *Grader) own(ctx context.Context, p part) ([]*run.Program, error) {
	g.kept.plan(p)
	g.kept.mutex.Lock()
	at := g.kept.slots[p.key]
	g.kept.mutex.Unlock()
	programs, err := at.batch.programs.Get(ctx, func(ctx context.Context) (*[]*run.Program, error) {
		programs, err := g.build(ctx, p.file.Language, at.batch.sources...)
		g.kept.keepPrograms(programs)
		return &programs, err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.file.Path, err)
	}
	return (*programs)[at.first:][:len(p.sources)], nil
}

// callOwn calls the course's own code, with room to spare. Anything but an
// answer is a fault of the course.
func callOwn(ctx context.Context, session *run.Session, e *course.Exercise, file course.File, caseName string, input []byte) (run.Outcome, error) {
	call := run.Call{
		Input: input, Time: referenceShare * time.Duration(max(e.Limits.Time, course.DefaultLimits.Time)),
		Output: course.MaxData, Result: value.MaxBytes,
	}
	shared := session.Running()
	outcome, err := session.Call(ctx, call)
	if err != nil || outcome.Answered() {
		return outcome, err
	}
	verdict, _, reason := mishap(outcome, call, e.Limits.Memory)
	if verdict == Memory && shared { // earlier calls' garbage may be to blame, and that process is gone now
		return callOwn(ctx, session, e, file, caseName, input)
	}
	if outcome.End == run.Faulted && len(outcome.Faults[0].Places) > 0 {
		file.Path += fmt.Sprint(":", outcome.Faults[0].Places[0].Line)
	}
	if verdict == Build {
		return outcome, &CourseFault{Message: file.Path + " does not build", Private: shownText(reason)}
	}
	return outcome, faultOn(file, caseName, "fails", reason)
}
