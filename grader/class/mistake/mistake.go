// Package mistake says how a solution goes wrong, so that a class can be grouped by it.
//
// It reads the trials that grading has made; only a slow solution is run once more. A
// mistake follows from one solution alone, so every shard and every regrade finds the same
// groups. Whatever a title claims goes into the key, which makes it true of all who share that.
package mistake

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// A subject is the trials of one function, or of an object or a program.
type subject struct {
	grader.Submission
	trials []grader.Trial
	costs  func(course.Case) []run.Event
}

// A finding is a mistake in words.
type finding struct {
	title, exact string
	// apart tells apart the solutions of which the title says too little.
	apart   any
	example grader.Trial
}

// Find returns a mistake for each function that fails. It is a grader.Options.FindMistakes.
func Find(ctx context.Context, g *grader.Grader, s grader.Submission, trials []grader.Trial) (mistakes []grader.Mistake) {
	costs := func(c course.Case) []run.Event { return traceCosts(ctx, g, s, c) }
	for function := range s.Exercise.Subjects() {
		sub := subject{s, lists.Filter(trials, func(t grader.Trial) bool { return t.Case.Subject() == function }), costs}
		failures := lists.Filter(sub.trials, isFailure)
		if len(failures) == 0 {
			continue
		}
		// Speed matters only once the answers are right.
		first := failures[max(0, slices.IndexFunc(failures, func(t grader.Trial) bool { return t.Verdict != grader.Slow }))]
		f := sub.explain(first)
		if first.Verdict != grader.Todo {
			f.mention(sub.otherCrashes(first))
		}
		m := grader.Mistake{Verdict: first.Verdict, Title: sub.heading(f.title), Example: example(f.example)}
		if m.Key = key(s.Exercise.ID, m.Verdict, m.Title, f.apart); f.exact != "" && f.exact != f.title {
			m.Exact = sub.heading(f.exact)
		}
		mistakes = append(mistakes, m)
	}
	return mistakes
}

// key is short enough to be typed.
func key(parts ...any) string { return cache.Key(parts...)[:10] }

// explain describes the failures that are like the first.
func (s subject) explain(first grader.Trial) finding {
	switch {
	case first.Verdict == grader.Todo:
		return finding{title: "Is missing or not written yet", example: first}
	case first.Verdict == grader.Slow:
		return s.slow()
	case first.Verdict != grader.Wrong:
		return s.crash(first)
	case !s.Exercise.Kind.HasInputs():
		return s.failedTests()
	}
	return s.wrong()
}

// mention adds crashes to the title, which keeps those who have others out of the group.
func (f *finding) mention(crashes []string) {
	if len(crashes) == 0 {
		return
	}
	also := "; also " + strings.Join(crashes, ", ")
	f.title, f.exact = f.title+also, cmp.Or(f.exact, f.title)+also
}

// heading puts the function's name before a title, where the exercise has several.
func (s subject) heading(title string) string {
	if s.Exercise.HasSeveralFunctions() {
		title = s.function(s.trials[0]) + ": " + title
	}
	return text.Brief(title, 400)
}

func (s subject) function(t grader.Trial) string {
	return s.Lang().Style.Function(s.Exercise.Of(t.Call).Signature)
}

func (s subject) isProgram() bool { return s.Exercise.Kind.IsProgram() }

// failedTests describes the tests that fail without a crash.
func (s subject) failedTests() finding {
	failed := lists.Filter(s.trials, isWrong)
	var names []string
	for _, t := range failed {
		names = append(names, t.Case.Name)
	}
	f := finding{title: "Fails " + names[0], apart: names, example: failed[0]}
	if len(names) > 1 && len(names) == len(s.trials) {
		f.title = "Fails every test"
	} else if len(names) > 1 {
		f.title += " and " + text.Count(len(names)-1, "other test")
	}
	return f
}

// example is the part of a trial's detail that fits beside a title.
func example(t grader.Trial) *grader.Detail {
	d := t.Detail()
	d.Printed = ""
	d.Places = lists.First(d.Places, 1)
	return d
}

func isPass(t grader.Trial) bool    { return t.Verdict == grader.Pass }
func isFailure(t grader.Trial) bool { return t.Verdict != grader.Pass }
func isWrong(t grader.Trial) bool   { return t.Verdict == grader.Wrong }

// smallest returns the first of the trials with the shortest input.
func smallest(trials []grader.Trial) grader.Trial {
	return slices.MinFunc(trials, func(a, b grader.Trial) int {
		return cmp.Or(a.Index-b.Index, len(a.Call.Input)-len(b.Call.Input))
	})
}
