package run

import (
	"context"

	"example.com/etude/grader/lang"
)

// A Build is a solution's programs. They are one and the same unless there are hidden
// tests: a build or a run whose output is shown must hold nothing of those.
type Build struct{ Shown, Hidden *Program }

// An Order asks for a Build: of one source, or of a shown and then a hidden one.
type Order struct {
	Language *lang.Language
	Sources  []lang.Source
}

// BuildAll builds the orders of each language together. It gives each either a
// Build, which the caller must close, or an error.
func (r *Runner) BuildAll(ctx context.Context, orders []Order) ([]*Build, []error) {
	builds, failures := make([]*Build, len(orders)), make([]error, len(orders))
	byLanguage := map[string][]int{}
	for i, order := range orders {
		byLanguage[order.Language.Name] = append(byLanguage[order.Language.Name], i)
	}
	for _, members := range byLanguage {
		var sources []lang.Source
		for _, i := range members {
			sources = append(sources, orders[i].Sources...)
		}
		programs, err := r.Build(ctx, orders[members[0]].Language, sources...)
		for _, i := range members {
			if failures[i] = err; err == nil {
				count := len(orders[i].Sources)
				builds[i], programs = &Build{programs[0], programs[count-1]}, programs[count:]
			}
		}
	}
	return builds, failures
}

// For returns the program that runs a shown or a hidden case.
func (b *Build) For(hidden bool) *Program {
	if hidden {
		return b.Hidden
	}
	return b.Shown
}

// Close frees the programs' files.
func (b *Build) Close() {
	b.Shown.Close()
	b.Hidden.Close()
}

// Sessions are those of a build's programs.
type Sessions struct{ shown, hidden *Session }

// Start returns a session for each program. The caller must close them.
func (b *Build) Start() Sessions {
	shown := b.Shown.Start()
	if b.Shown == b.Hidden {
		return Sessions{shown, shown}
	}
	return Sessions{shown, b.Hidden.Start()}
}

// For returns the session that runs a shown or a hidden case.
func (s Sessions) For(hidden bool) *Session {
	if hidden {
		return s.hidden
	}
	return s.shown
}

// Close ends the processes. A later call starts a fresh one.
func (s Sessions) Close() {
	s.shown.Close()
	s.hidden.Close()
}
