package cases

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"iter"
	"sync"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/parallel"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// A Draw asks the generator for one input, which depends on nothing but these,
// the seed and the exercise's id. So mending one test moves no other.
type Draw struct {
	Group    string
	Size     int
	Turn     int // among equal sizes, from 0
	Function int // as in course.Exercise.Subjects
}

// Draws returns a draw for each of the sizes.
func Draws(group string, function int, sizes []int) []Draw {
	draws, turns := make([]Draw, len(sizes)), map[int]int{}
	for i, size := range sizes {
		draws[i] = Draw{group, size, turns[size], function}
		turns[size]++
	}
	return draws
}

// Generate makes a case for each draw, yet to be solved. Each is made as in a fresh
// process, so that a generator's globals cannot tie one input to another.
func (m *Maker) Generate(ctx context.Context, e *course.Exercise, draws ...Draw) ([]course.Case, error) {
	cases := make([]course.Case, len(draws))
	return cases, parallel.Share(ctx, len(draws), func(ctx context.Context, mine iter.Seq[int]) (err error) {
		g := &generator{maker: m, exercise: e}
		defer g.close()
		for i := range mine {
			if cases[i], err = g.draw(ctx, draws[i]); err != nil {
				break
			} else if g.session != nil {
				g.session.Forget()
			}
		}
		return err
	})
}

// A generator runs an exercise's, in a process that it starts when it has to.
type generator struct {
	maker     *Maker
	exercise  *course.Exercise
	session   *run.Session
	stepLimit int64 // 0 for none
}

func (g *generator) close() {
	if g.session != nil {
		g.session.Close()
	}
}

// seedOf returns the seed of the random source that a draw is given.
func (m *Maker) seedOf(e *course.Exercise, draw Draw) int64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %q %d %d", m.Seed, e.ID, draw.Group, draw.Size, draw.Turn))
	sum[0] ^= byte(draw.Function)
	return int64(binary.LittleEndian.Uint64(sum[:]))
}

func (g *generator) draw(ctx context.Context, draw Draw) (c course.Case, err error) {
	e, seed := g.exercise, g.maker.seedOf(g.exercise, draw)
	key := cache.Key(e.Generator.Text, e.SignatureText, e.Types, seed)
	input, drawn := e.Drawn()[key]
	if !drawn {
		input, _, err = g.run(ctx, draw, seed)
	} else if input == nil {
		err = generatorPart(e).fault(draw.name(), "fails", "")
	}
	if g.maker.drew != nil && (err == nil || course.IsFault(err)) {
		g.maker.drew(key, input)
	}
	if err != nil {
		return c, err
	}
	return draw.caseOf(e, input)
}

func (d Draw) name() string {
	if d.Turn > 0 {
		return fmt.Sprintf("size %s (%d)", text.Number(d.Size), d.Turn+1)
	}
	return "size " + text.Number(d.Size)
}

// caseOf makes a case of what the generator gave.
func (d Draw) caseOf(e *course.Exercise, input []byte) (c course.Case, err error) {
	c = course.Case{Name: d.name(), Group: d.Group, Size: d.Size, Turn: d.Turn, Calls: []course.Call{{Function: d.Function, Input: input}}}
	if e.IsObject() {
		c.Calls, err = decodeCalls(input)
	}
	return c, err
}

// run returns the encoded arguments, or for a class the encoded calls. The source is a seed or a value.Replay.
func (g *generator) run(ctx context.Context, draw Draw, source any) (input []byte, outcome run.Outcome, err error) {
	p, name := generatorPart(g.exercise), draw.name()
	if g.session == nil {
		build, err := g.maker.build(ctx, p)
		if err != nil {
			return nil, outcome, err
		}
		g.session = build.Shown.Start()
	}
	signature, subject := p.declared.Functions[draw.Function], g.exercise.Subjects()[draw.Function]
	call := course.Call{Function: draw.Function, Input: value.Encode([]any{int64(draw.Size), source}, signature.Input())}
	if outcome, err = p.callWithin(ctx, g.session, g.stepLimit, name, call); err != nil {
		return nil, outcome, err
	} else if g.exercise.IsObject() {
		input, err = p.encodeRecorded(name, outcome.Recorded)
		return input, outcome, err
	}
	args, err := value.Decode(outcome.Value, signature.Output())
	if err != nil {
		return nil, outcome, p.fault(name, "does not return the arguments of "+subject.Name, err.Error())
	}
	return value.Encode(spread(args, len(signature.Results)), subject.Input()), outcome, nil
}

// callsType is that of a list of calls, as it is kept among the inputs that are drawn ahead.
var callsType = value.SliceOf(value.TupleOf(value.Number, value.Text))

// encodeRecorded checks the calls that a generator has made on its object.
func (p part) encodeRecorded(caseName string, recorded []run.Invocation) ([]byte, error) {
	functions, calls, items := p.exercise.Declared.Functions, make([]course.Call, len(recorded)), make([]any, len(recorded))
	for i, call := range recorded {
		if call.Function < 0 || call.Function >= len(functions) {
			return nil, p.fault(caseName, "fails", "it wrote to etude's own channel")
		}
		f := functions[call.Function]
		args, err := value.Decode(call.Input, f.Input())
		if err != nil {
			return nil, p.fault(caseName, "calls "+f.Name+" with the wrong arguments", err.Error())
		}
		calls[i].Function, items[i] = call.Function, []any{int64(call.Function), string(value.Encode(args, f.Input()))}
	}
	if err := p.exercise.CheckOrder(calls); err != nil {
		return nil, p.fault(caseName, "does not make one "+p.exercise.Declared.Class+" and call it", err.Error())
	}
	return value.Encode(items, callsType), nil
}

func decodeCalls(encoded []byte) (calls []course.Call, err error) {
	decoded, err := value.Decode(encoded, callsType)
	items, _ := decoded.([]any)
	for _, item := range items {
		fields := item.([]any)
		calls = append(calls, course.Call{Function: int(fields[0].(int64)), Input: []byte(fields[1].(string))})
	}
	return calls, err
}

// DrawAhead returns all that grading and advice ask of an exercise's generator
// on the maker's seed, as course.Exercise.Drawn gives it back. A draw that fails is nil.
func (m *Maker) DrawAhead(ctx context.Context, e *course.Exercise) (map[string][]byte, error) {
	var mutex sync.Mutex
	drawn, recorder := map[string][]byte{}, *m
	recorder.drew = func(key string, input []byte) {
		mutex.Lock()
		defer mutex.Unlock()
		drawn[key] = input
	}
	cases, err := recorder.inputs(ctx, e)
	if err == nil {
		_, err = recorder.sampleInputs(ctx, e, cases)
	}
	if err == nil {
		_, err = recorder.smallInputs(ctx, e, cases)
	}
	return drawn, err
}
