// Package run builds a solution once, and then calls it on any input.
//
// The solution's process only ever returns values. It gets them from a harness
// that speaks in frames over a private channel, apart from what is printed:
//
//	frame    a four-byte length, low byte first, and that many bytes
//	load     the step limit, and what the language adds
//	call     the step limit, the most bytes that a result may have, the number of
//	         calls, and for each its function's number and its arguments
//	reload   nothing
//	rerun    the step limit
//	reply    a tag, the steps so far in eight bytes, and what the tag calls for
//
// A function's process is loaded once and called many times. Each call gets a reply,
// after one for each thing that is observed of it. A program runs when it is loaded,
// and replies that it is ready if it can be rerun. suite.go has the requests of tests.
// Values are encoded by package value.
package run

import (
	"context"
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/value"
)

// Options set up a Runner.
type Options struct {
	// Strict refuses to run a solution that cannot be kept from private files.
	Strict bool
	// Progress hears of one-time work that takes seconds. It may be nil.
	Progress func(message string)
}

// A Runner builds and runs sources. It is safe for concurrent use.
type Runner struct {
	Cache   *cache.Cache
	Sandbox *sandbox.Sandbox

	env      lang.Env
	builders sync.Map // by their language's name
	forkers  forkers
	spare    spare
	chores   sync.WaitGroup
}

// New returns a Runner, which the caller must close.
func New(options Options) (*Runner, error) {
	r := &Runner{}
	var err error
	if r.Cache, err = cache.Open(); err != nil {
		return nil, err
	}
	if r.Sandbox, err = sandbox.New(options.Strict); err != nil {
		return nil, err
	}
	if options.Strict { // other people's work comes in numbers
		r.forkers.starts.Store(plainStarts)
	}
	r.env = lang.Env{Cache: r.Cache, Sandbox: r.Sandbox, Progress: options.Progress}
	if options.Progress == nil {
		r.env.Progress = func(string) {}
	}
	return r, nil
}

// Close ends every process and removes every file. Programs and their
// sessions must be closed first.
func (r *Runner) Close() {
	r.chores.Wait()
	r.forkers.close()
	r.spare.close()
	for _, builder := range r.builders.Range {
		if closer, ok := builder.(lang.Closer); ok {
			closer.Close()
		}
	}
	r.Sandbox.Close()
}

// Builder returns the one builder of a language.
func (r *Runner) Builder(language *lang.Language) lang.Builder {
	builder, _ := r.builders.LoadOrStore(language.Name, language.NewBuilder(r.env))
	return builder.(lang.Builder)
}

// A Program is a built source.
type Program struct {
	lang.Built
	Source lang.Source

	runner  *Runner
	builder lang.Builder
	release func()
}

// Build builds one person's sources together, which is quicker than one by one.
// A source that does not build gives a Program all the same, whose calls say
// why. The caller must close each.
func (r *Runner) Build(ctx context.Context, language *lang.Language, sources ...lang.Source) ([]*Program, error) {
	if len(sources) == 0 {
		return nil, nil
	}
	dir, err := r.Sandbox.TempDir()
	if err != nil {
		return nil, err
	}
	var storing sync.WaitGroup
	remove := func() {
		r.chores.Go(func() {
			storing.Wait()
			_ = os.RemoveAll(dir) // or it goes with the sandbox
		})
	}
	builder := r.Builder(language)
	built, err := builder.Build(ctx, lang.Site{Dir: dir, Later: storing.Go}, sources)
	if err != nil {
		remove()
		return nil, err
	}
	var closed atomic.Int64
	programs := make([]*Program, len(sources))
	for i := range programs {
		programs[i] = &Program{built[i], sources[i], r, builder, sync.OnceFunc(func() {
			if closed.Add(1) == int64(len(programs)) {
				remove()
			}
		})}
	}
	return programs, nil
}

// Close frees the program's files. Closing it again does nothing.
func (p *Program) Close() { p.release() }

// Evaluate builds a function of etude's own, calls it once within the limits of
// call, and returns its result.
func (r *Runner) Evaluate(ctx context.Context, language *lang.Language, source lang.Source, call Call, args ...any) (any, error) {
	source.Mode, call.Input = lang.CallFunctions, value.Encode(args, source.Signature.Input())
	programs, err := r.Build(ctx, language, source)
	if err != nil {
		return nil, err
	}
	defer programs[0].Close()
	outcome, err := programs[0].Call(ctx, call)
	switch {
	case err != nil:
		return nil, err
	case outcome.End == Returned:
		return value.Decode(outcome.Value, source.Signature.Output())
	case outcome.End == Faulted:
		return nil, fmt.Errorf("%s: %s %s", source.Entry().Name, outcome.Faults[0].Cause, outcome.Faults[0].Text)
	}
	return nil, fmt.Errorf("%s gave no answer: %s %s", source.Entry().Name, outcome.Text, outcome.Printed)
}
