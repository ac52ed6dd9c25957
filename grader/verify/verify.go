// Package verify is `etude verify`: it shows that an exercise grades its known
// solutions as they deserve, with room to spare and on any seed.
package verify

import (
	"cmp"
	"context"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/authoring"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
)

// DefaultSeeds is the number of seeds that an exercise is tried on.
const DefaultSeeds = 3

// Options say how far the checks go.
type Options struct {
	Language string // only this one, if set
	Seeds    int    // the course's, and those that follow it
	Mutate   bool
}

// A verifier checks one exercise.
type verifier struct {
	Findings
	g         *grader.Grader
	e         *course.Exercise
	options   Options
	languages []*language
}

// A language holds the exercise's candidates and cases in one language.
type language struct {
	*lang.Language
	candidates []*candidate
	// seeds has all the cases of each seed that is tried, the course's own first.
	// fresh has those of them that no earlier seed has.
	seeds, fresh [][]course.Case
	isNew        func(course.Case) bool
}

// Exercise verifies one.
func Exercise(ctx context.Context, g *grader.Grader, id string, options Options) Findings {
	v := &verifier{Findings: Findings{ID: id}, g: g, options: options}
	if err := v.verify(ctx); err != nil {
		v.Broken = course.Explain(err)
		if course.IsFault(err) && v.e != nil {
			v.Broken += suggestGiven(v.e)
		}
	}
	return v.Findings
}

func (v *verifier) verify(ctx context.Context) (err error) {
	if v.e, err = v.g.Course.Exercise(v.ID); err != nil || ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	attempts, err := v.e.Attempts()
	if err != nil {
		return err
	}
	names, lacking := authoring.Installed(ctx, v.g, v.e, v.options.Language)
	if len(names) == 0 {
		v.note("it is not offered in %s, so it was only loaded", v.options.Language)
		return nil
	}
	key := cache.Key("findings", v.options, attempts)
	for _, name := range names {
		more, err := v.g.Key(ctx, v.e, name)
		if err != nil {
			return err
		}
		key = cache.Key(key, more)
	}
	if past := (Findings{}); v.g.Runner.Cache.Get(key, &past) {
		v.Findings, v.Reused = past, true
	} else if err := cmp.Or(v.runChecks(ctx, names, attempts), ctx.Err()); err != nil {
		return err
	} else if v.Sound() { // a problem may be the machine's or the clock's, and gone in the next run
		v.g.Runner.Cache.Put(key, v.Findings)
	}
	v.Untried = lacking
	v.checkFiles(attempts)
	return nil
}

func (v *verifier) runChecks(ctx context.Context, names []string, attempts []course.Attempt) error {
	for _, name := range names {
		solved, err := v.g.Cases(ctx, v.e, name)
		if err != nil {
			return err
		}
		built, err := authoring.Build(ctx, v.g, v.e, name, attempts, new(scaleLimits(v.e.Limits, 1.0/margin)))
		if err != nil {
			return err
		}
		l := &language{Language: v.e.Course.Lang(name), isNew: firstSight()}
		l.addSeed(solved)
		for _, c := range built {
			defer c.Close()
			l.candidates = append(l.candidates, &candidate{Candidate: c, v: v, in: l})
		}
		v.languages = append(v.languages, l)
	}
	// Each stage takes those before it for granted.
	for _, stage := range [][]func(context.Context) error{
		{v.checkReferenceTime},
		{v.checkGenerator},
		{v.drawSeeds},
		{v.checkCandidates, v.checkChecker},
		{v.noteSameAnswers, v.noteSkippedTests, v.noteUngraded, v.noteIdleSpeedGroups, v.noteSmallSizes, v.noteUnseenAdvice, v.checkMutants},
	} {
		for _, check := range stage {
			if err := check(ctx); err != nil {
				return err
			}
		}
		if !v.Sound() {
			break
		}
	}
	return nil
}

// candidates returns those of all languages.
func (v *verifier) candidates() (all []*candidate) {
	for _, l := range v.languages {
		all = append(all, l.candidates...)
	}
	return all
}

// spreadOut returns at most n of the items, evenly spaced.
func spreadOut[T any](items []T, n int) []T {
	chosen := make([]T, min(n, len(items)))
	for i := range chosen {
		chosen[i] = items[i*len(items)/len(chosen)]
	}
	return chosen
}
