package grader

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"iter"
	"sync"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// A Draw asks the generator for one input, which depends on nothing but these,
// the seed and the exercise's id. So mending one test moves no other.
type Draw struct {
	Group string
	Size  int
	Turn  int // among equal sizes, from 0
}

// Draws returns a draw for each of the sizes.
func Draws(group string, sizes []int) []Draw {
	draws, turns := make([]Draw, len(sizes)), map[int]int{}
	for i, size := range sizes {
		draws[i] = Draw{group, size, turns[size]}
		turns[size]++
	}
	return draws
}

// Generate makes the input of a case.
func (g *Grader) Generate(ctx context.Context, e *course.Exercise, draw Draw) (course.Case, error) {
	cases, err := g.GenerateAll(ctx, e, []Draw{draw})
	return cases[0], err
}

// GenerateAll makes an input for each draw. Each is made as in a fresh process, so
// that a generator's globals cannot tie one input to another.
func (g *Grader) GenerateAll(ctx context.Context, e *course.Exercise, draws []Draw) ([]course.Case, error) {
	cases := make([]course.Case, len(draws))
	return cases, share(ctx, len(draws), func(ctx context.Context, mine iter.Seq[int]) (err error) {
		maker := &generator{grader: g, exercise: e}
		defer maker.close()
		for i := range mine {
			if cases[i], err = maker.draw(ctx, draws[i]); err != nil {
				break
			} else if maker.session != nil {
				maker.session.Forget()
			}
		}
		return err
	})
}

// A generator runs an exercise's, in a process that it starts when it has to.
type generator struct {
	grader   *Grader
	exercise *course.Exercise
	session  *run.Session
}

func (m *generator) close() {
	if m.session != nil {
		m.session.Close()
	}
}

func (m *generator) draw(ctx context.Context, draw Draw) (c course.Case, err error) {
	g, e := m.grader, m.exercise
	c = course.Case{Name: "size " + text.Number(draw.Size), Group: draw.Group, Size: draw.Size}
	if draw.Turn > 0 {
		c.Name += fmt.Sprintf(" (%d)", draw.Turn+1)
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %q %d %d", g.Seed, e.ID, draw.Group, draw.Size, draw.Turn))
	seed := int64(binary.LittleEndian.Uint64(sum[:]))
	key := cache.Key(e.Generator.Text, e.SignatureText, e.Types, seed)
	if c.Input = e.Drawn()[key]; c.Input == nil {
		c.Input, err = m.run(ctx, c, seed)
	}
	if err == nil && g.drew != nil {
		g.drew(key, c.Input)
	}
	return c, err
}

func (m *generator) run(ctx context.Context, c course.Case, seed int64) ([]byte, error) {
	e, signature := m.exercise, m.exercise.Signature.Generator()
	if m.session == nil {
		programs, err := m.grader.own(ctx, generatorPart(e))
		if err != nil {
			return nil, err
		}
		m.session = programs[0].Start()
	}
	outcome, err := callOwn(ctx, m.session, e, *e.Generator, c.Name, value.Encode([]any{int64(c.Size), seed}, signature.Input()))
	if err != nil {
		return nil, err
	}
	args, err := value.Decode(outcome.Value, signature.Output())
	if err != nil {
		return nil, faultOn(*e.Generator, c.Name, "does not return the arguments of "+e.Signature.Name, err.Error())
	}
	return value.Encode(spread(args, len(signature.Results)), e.Signature.Input()), nil
}

// DrawAhead returns all that grading and advice ask of an exercise's generator
// on the grader's seed, as course.Exercise.Drawn gives it back.
func (g *Grader) DrawAhead(ctx context.Context, e *course.Exercise) (map[string][]byte, error) {
	var mutex sync.Mutex
	drawn, recorder := map[string][]byte{}, *g
	recorder.drew = func(key string, input []byte) {
		mutex.Lock()
		defer mutex.Unlock()
		drawn[key] = input
	}
	cases, err := recorder.inputs(ctx, e)
	if err == nil {
		_, err = recorder.sampleInputs(ctx, e, cases)
	}
	return drawn, err
}
