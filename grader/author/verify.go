// Package author serves those who write a course: it starts an exercise, proves
// it sound, and makes the edition that students get.
package author

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/parallel"
)

// DefaultSeeds is the number of seeds that an exercise is tried on.
const DefaultSeeds = 3

// Options say how far Verify goes.
type Options struct {
	Language string // only this one, if set
	Seeds    int    // the course's, and those that follow it
	Mutate   bool
}

// A Proof is what verifying one exercise found.
type Proof struct {
	ID     string
	Groups []string // the columns of the table
	Rows   []Row
	// Broken is why the exercise cannot be graded at all.
	Broken   string
	Problems []string
	Notes    []string // worth a look, but no fault
	// Recalled says that nothing has changed since the proof was made.
	Recalled bool `json:"-"`

	timed bool // a problem rests on the clock, and may be gone in the next run
}

// A Row is how one solution fared on the course's own seed.
type Row struct {
	Name, Language string
	Cells          []Cell // one for each group
	Score, Max     int
	Unexpected     bool
}

// A Cell is how one solution fared in one group.
type Cell struct {
	Verdict grader.Verdict
	// Share is the most of a limit that it used on any seed, in a speed group.
	// For a slow one, counting stops at the margin.
	Share float64
}

// Sound reports whether nothing is wrong with the exercise.
func (p Proof) Sound() bool { return p.Broken == "" && len(p.Problems) == 0 }

func (p *Proof) problem(format string, args ...any) {
	if problem := fmt.Sprintf(format, args...); !slices.Contains(p.Problems, problem) {
		p.Problems = append(p.Problems, problem)
	}
}

func (p *Proof) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// Verify proves the exercises named, or else all, and tells of each in order as
// soon as it is done. While one is not, waiting hears of it every second.
func Verify(ctx context.Context, g *grader.Grader, ids []string, options Options, tell func(Proof), waiting func(status string)) error {
	ids, err := chooseIDs(g.Course, ids)
	if err == nil {
		options.Language, err = g.Course.Language(options.Language)
	}
	if err != nil {
		return err
	}
	options.Seeds = cmp.Or(options.Seeds, DefaultSeeds)
	proofs := make([]chan Proof, len(ids))
	for i := range proofs {
		proofs[i] = make(chan Proof, 1)
	}
	go func() {
		_ = parallel.Each(ctx, len(ids), func(ctx context.Context, i int) error {
			proofs[i] <- verify(ctx, g, ids[i], options)
			return nil
		})
	}()
	start, seconds := time.Now(), time.Tick(time.Second)
	for i := 0; i < len(ids); {
		select {
		case proof := <-proofs[i]:
			if i++; ctx.Err() == nil {
				tell(proof)
			}
		case <-seconds:
			waiting(fmt.Sprintf("verifying %s, %d of %d, %s", ids[i], i+1, len(ids), time.Since(start).Round(time.Second)))
		}
	}
	return ctx.Err()
}

// chooseIDs checks what the user asked for, without loading what is there.
func chooseIDs(c *course.Course, asked []string) (ids []string, err error) {
	switch {
	case c.Pack:
		return nil, errors.New("this is a pack, which has no references or hidden tests; work in the course that it was made from")
	case len(c.IDs) == 0:
		return nil, errors.New("the course has no exercise yet; `etude new` starts one")
	case len(asked) == 0:
		return c.IDs, nil
	}
	for _, id := range asked {
		if id = course.IDOf(id); !c.Has(id) {
			_, err := c.Exercise(id)
			return nil, err
		}
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

func verify(ctx context.Context, g *grader.Grader, id string, options Options) Proof {
	proof := Proof{ID: id}
	e, err := g.Course.Exercise(id)
	if err == nil && ctx.Err() == nil {
		err = proof.recallOrMake(ctx, g, e, options)
	}
	if err != nil {
		proof.Broken = course.Explain(err)
	}
	return proof
}

func (p *Proof) recallOrMake(ctx context.Context, g *grader.Grader, e *course.Exercise, options Options) error {
	attempts, err := e.Attempts()
	if err != nil {
		return err
	}
	languages := languagesOf(e, options.Language)
	if len(languages) == 0 {
		p.note("it is not offered in %s, so it was only loaded", options.Language)
		return nil
	}
	parts := []any{"proof", options, attempts}
	for _, language := range languages {
		key, err := g.Key(ctx, e, language)
		if err != nil {
			return err
		}
		parts = append(parts, key)
	}
	key := cache.Key(parts...)
	if past := new(Proof); g.Runner.Cache.Get(key, past) {
		*p = *past
		p.Recalled = true
	} else {
		v := &verifier{Proof: p, g: g, e: e, options: options}
		defer v.close()
		if err := cmp.Or(v.run(ctx, languages, attempts), ctx.Err()); err != nil {
			return err
		}
		if !p.timed {
			g.Runner.Cache.Put(key, p)
		}
	}
	p.lookOver(e, attempts)
	return nil
}

// languagesOf returns the exercise's languages, or only the one chosen.
func languagesOf(e *course.Exercise, chosen string) []string {
	return slices.DeleteFunc(slices.Clone(e.Languages), func(l string) bool { return chosen != "" && l != chosen })
}

// A verifier makes the proof of one exercise.
type verifier struct {
	*Proof
	g       *grader.Grader
	e       *course.Exercise
	options Options
	benches []*bench // one for each language
}

func (v *verifier) run(ctx context.Context, languages []string, attempts []course.Attempt) error {
	for _, language := range languages {
		b, err := newBench(ctx, v.g, v.e, language, attempts)
		if err != nil {
			return err
		}
		v.benches = append(v.benches, b)
	}
	// Each check takes those before it for granted.
	for _, checks := range [][]func(context.Context) error{
		{v.checkReferenceTime},
		{v.checkGenerator},
		{v.drawRounds, v.checkAgreement},
		{v.checkEntrants, v.checkChecker},
		{v.noteSameAnswers, v.noteIdleSpeedGroups, v.noteSmallSizes, v.noteUnseenAdvice, v.checkMutants},
	} {
		for _, check := range checks {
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

func (v *verifier) close() {
	for _, b := range v.benches {
		b.close()
	}
}
