package show

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// searchTime bounds each search for an input that shows well.
const searchTime = time.Second

// chooseFunction returns the samples of the function that was asked for. Otherwise it
// takes the first that fails on one, or else the first that is written.
func (r *recorder) chooseFunction(ctx context.Context, options Options) (chosen []course.Case, _ error) {
	e := r.plain.Exercise
	of := func(function int) []course.Case {
		return lists.Filter(r.all, func(c course.Case) bool { return c.Subject() == function })
	}
	switch {
	case options.Function != "" && e.IsObject():
		return nil, fmt.Errorf("--function: %s asks for a class, whose lists of calls are replayed whole", e.ID)
	case options.Function != "":
		function, err := e.Declared.Index(options.Function)
		if err != nil {
			return nil, fmt.Errorf("--function: %w", err)
		}
		return of(function), nil
	case options.Example > 0 || !e.HasSeveralFunctions():
		return r.all, nil
	}
	for function := range e.Subjects() {
		trials, err := r.surveyToFailure(ctx, of(function))
		switch {
		case err != nil || slices.ContainsFunc(trials, failed):
			return of(function), err
		case chosen == nil && len(trials) > 0 && trials[0].Verdict == grader.Pass:
			chosen = of(function)
		}
	}
	if chosen == nil {
		return r.all, nil
	}
	return chosen, nil
}

func (r *recorder) surveyToFailure(ctx context.Context, samples []course.Case) ([]grader.Trial, error) {
	start := time.Now()
	return advice.Survey(ctx, r.plain, samples, func(trials []grader.Trial) bool {
		return failed(trials[len(trials)-1]) || time.Since(start) > searchTime
	})
}

// choose records the input that was asked for. Otherwise it takes the first on
// which the solution fails, or else the first example.
func (r *recorder) choose(ctx context.Context, options Options) (*Replay, error) {
	if len(r.samples) == 0 {
		return nil, errors.New("the exercise has no example and no generator, and so no input that may be shown")
	}
	if options.Example > 0 || options.Size > 0 {
		sample, err := r.asked(options)
		if err != nil {
			return nil, err
		}
		// Grading tries the examples one after another, in one process.
		trials, err := advice.Survey(ctx, r.plain, r.samples[:options.Example], func(trials []grader.Trial) bool { return !trials[len(trials)-1].Outcome.Answered() })
		if err != nil {
			return nil, err
		} else if options.Example > 0 && len(trials) == options.Example && failed(trials[len(trials)-1]) {
			return r.recordFailure(ctx, sample)
		}
		return r.record(ctx, sample)
	}
	trials, err := r.surveyToFailure(ctx, r.samples)
	if err != nil {
		return nil, err
	}
	if last := trials[len(trials)-1]; last.Outcome.End == run.Stopped {
		return r.replay(ctx, last, r.view)
	} else if failed(last) && last.Case.Group == course.ExampleGroup {
		return r.recordFailure(ctx, last.Case)
	} else if failed(last) || !slices.ContainsFunc(trials, advice.IsWasteful) && !r.isReference() {
		// Advice searches further, and makes what it finds as small as it can.
		found, err := advice.FailingCase(ctx, r.grader, r.plain.Submission)
		if err != nil {
			return nil, err
		} else if found != nil && (found.Subject() == last.Case.Subject() || options.Function == "" && !failed(last)) {
			return r.recordFailure(ctx, *found)
		} else if failed(last) {
			return r.recordFailure(ctx, last.Case)
		}
	}
	// A maze with no way through has no path to draw.
	wasteful := slices.IndexFunc(trials, func(t grader.Trial) bool {
		return advice.IsWasteful(t) && (!t.Call.Want.Failed || t.Verdict != grader.Pass)
	})
	switch {
	case r.view == course.GridView:
		return r.withBacktracking(ctx, trials)
	case r.view == course.PathView && wasteful >= 0: // a small maze hides what a slow search does
		return r.record(ctx, trials[wasteful].Case)
	case r.view == course.CallsView && slices.ContainsFunc(trials, advice.IsWasteful): // the shortest run that shows it
		trials = slices.DeleteFunc(trials, func(t grader.Trial) bool { return !showsWaste(t) })
		return r.record(ctx, slices.MinFunc(trials, func(a, b grader.Trial) int { return cmp.Compare(a.Outcome.Steps, b.Outcome.Steps) }).Case)
	}
	return r.record(ctx, r.samples[0])
}

// showsWaste is a lower bar than advice.IsWasteful, as a replay must be short enough to watch.
func showsWaste(t grader.Trial) bool { return t.Outcome.Steps > max(100, 5*t.Case.Steps) }

// isReference reports whether the code is the one that makes the answers, as a lesson's is.
func (r *recorder) isReference() bool {
	reference, _ := r.plain.Exercise.References.In(r.plain.Language)
	return r.plain.Entry().Path == reference.Path
}

func failed(t grader.Trial) bool { return t.Verdict == grader.Wrong || t.Verdict == grader.Crash }

// recordFailure records a sample that failed after others, as it may not by itself.
func (r *recorder) recordFailure(ctx context.Context, sample course.Case) (*Replay, error) {
	replay, err := r.record(ctx, sample)
	if err == nil && replay.Verdict == grader.Pass {
		replay.Summary += " This call is replayed alone. After other calls it failed, so something may be kept between calls."
	}
	return replay, err
}

// withBacktracking records the first example, unless no digit is taken back on
// it and some is on a sample. The samples that cost the most are the likeliest.
func (r *recorder) withBacktracking(ctx context.Context, trials []grader.Trial) (*Replay, error) {
	first, err := r.record(ctx, r.samples[0])
	if err != nil || first.takenBack > 0 || first.Picture == nil || first.Verdict != grader.Pass {
		return first, err
	}
	trials = slices.DeleteFunc(trials[1:], func(t grader.Trial) bool { return t.Verdict != grader.Pass || t.Call.Want.Failed })
	slices.SortStableFunc(trials, func(a, b grader.Trial) int { return int(b.Outcome.Steps - a.Outcome.Steps) })
	start := time.Now()
	for _, trial := range lists.First(trials, 8) {
		replay, err := r.record(ctx, trial.Case)
		if err != nil || replay.takenBack > 0 && !replay.isFull() {
			return replay, err
		}
		if time.Since(start) > searchTime {
			break
		}
	}
	return first, nil
}

func countExamples(samples []course.Case) int {
	if i := slices.IndexFunc(samples, func(c course.Case) bool { return c.Group != course.ExampleGroup }); i >= 0 {
		return i
	}
	return len(samples)
}

// asked returns an example, or the generated input that is nearest in size.
func (r *recorder) asked(options Options) (course.Case, error) {
	examples := countExamples(r.samples)
	switch generated := r.samples[examples:]; {
	case options.Example > examples:
		return course.Case{}, fmt.Errorf("there is no example %d; the exercise has %s", options.Example, text.Count(examples, "example"))
	case options.Example > 0:
		return r.samples[options.Example-1], nil
	case len(generated) == 0:
		return course.Case{}, errors.New("the exercise has no generated inputs; choose an example")
	default:
		distance := func(c course.Case) int { return max(c.Size-options.Size, options.Size-c.Size) }
		return slices.MinFunc(generated, func(a, b course.Case) int { return cmp.Compare(distance(a), distance(b)) }), nil
	}
}

// name says which input a sample is.
func (r *recorder) name(sample course.Case) string {
	examples := r.all[:countExamples(r.all)]
	switch i := slices.IndexFunc(examples, func(c course.Case) bool { return c.Inputs() == sample.Inputs() }); {
	case sample.Group != course.ExampleGroup:
		return "a generated input of size " + text.Number(sample.Size)
	case i < 0:
		return sample.Name
	default:
		return fmt.Sprintf("example %d of %d", i+1, len(examples))
	}
}
