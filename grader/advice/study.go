package advice

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
)

// Bounds on the CPU time of a solution whose work the steps do not count. Any
// other is bounded by its steps long before.
const (
	trialTime  = 500 * time.Millisecond
	surveyTime = 1500 * time.Millisecond
)

// A sample is cheap up to so many steps, and up to so many starts of a program.
const cheapSteps, cheapStarts = 10_000, 24

// A study is the work on one failed solution.
type study struct {
	grader   *grader.Grader
	function int // as in course.Exercise.Subjects
	result   grader.Result
	samples  course.Samples
	solution *grader.Solution
	traced   func() (*grader.Solution, error) // waits for the build that startTraced began
	tracing  sync.Mutex                       // held by whoever uses that build, once the survey is over
	// trials are those of the samples in order, as far as they were tried.
	trials []grader.Trial
	// matches are the known mistakes that went just as those trials did.
	matches []course.Mistake
	// generated are the trials of generated samples, by rising size.
	generated []grader.Trial
}

// patience bounds a study by the clock. It is short only for a solution that
// may sleep, so that a busy machine costs no other its advice.
func patience(s grader.Submission) time.Duration {
	if strings.Contains(strings.ToLower(s.Text()), "sleep") {
		return 3 * time.Second
	}
	return 2 * time.Minute * time.Duration(effort)
}

// findings returns the advice, the most telling first. With an error it returns
// what was found until then.
func (st *study) findings(parent context.Context) (found []grader.Advice, err error) {
	found = []grader.Advice{}
	ctx, cancel := context.WithTimeout(parent, patience(st.solution.Submission))
	defer cancel()
	// A first traced build may take a while, and so has no deadline.
	defer st.startTraced(parent)()
	if err := st.survey(ctx); err != nil {
		return found, err
	} else if len(st.trials) > 0 && st.trials[0].Outcome.AtStart { // it fails alike on every input
		return st.slowStart(parent, st.trials[0])
	}
	faulty, slow := firstCase(st.result, isFaulty) != nil, firstCase(st.result, isSlow) != nil

	// What needs only the traced build is found beside the rest. Traced runs are few and
	// short, but may wait for that build, and so have no deadline either.
	var example, lines, faults, growth []grader.Advice
	var endless bool
	var beside errgroup.Group
	beside.Go(func() (err error) {
		st.tracing.Lock()
		defer st.tracing.Unlock()
		if faulty {
			example = st.failedExample(parent)
		}
		lines, endless, err = st.slowLines(parent, slow)
		return err
	})
	if faulty {
		faults, err = st.faults(ctx)
	}
	if slow && err == nil {
		growth, err = st.growth(ctx)
	}
	err = cmp.Or(beside.Wait(), err)

	if endless { // which has no growth to speak of
		growth = lists.Filter(growth, isCounterexample)
	} else if slow {
		growth = append(st.knownSlowness(), growth...)
	}
	if slices.ContainsFunc(faults, isCounterexample) { // one input at a time is enough to work on
		growth = slices.DeleteFunc(growth, isCounterexample)
	}
	return slices.Concat(found, st.knownMistake(), faults, example, lines, growth), err
}

// survey tries the samples for as long as they can tell anything more.
func (st *study) survey(ctx context.Context) (err error) {
	start, slow := time.Now(), firstCase(st.result, isSlow) != nil
	faulty := firstCase(st.result, isFaulty) != nil
	var spent time.Duration
	var steps int64
	late := func(trials []grader.Trial) bool {
		spent += last(trials).Outcome.CPU
		if !st.solution.Exercise.Kind.SharesProcess() { // starting a JVM for each sample is not the solution's doing
			spent -= last(trials).Case.CPU
		}
		steps += last(trials).Outcome.Steps
		shown := hasShownSlowness(st.solution.Lang(), last(trials), steps) && (!faulty || len(suspects(trials)) == maxSuspects)
		return shown || spent > surveyTime || time.Since(start) > patience(st.solution.Submission)/2
	}
	st.matches = slices.Clone(st.samples.Mistakes)
	if st.trials, err = Survey(ctx, st.solution, st.samples.Inputs, func(trials []grader.Trial) bool {
		st.match(trials)
		// Small samples are worth trying to rule a known mistake out; costly ones only while it is in doubt.
		st.trials = trials
		costly := last(trials).Outcome.Steps > cheapSteps || !st.solution.Exercise.Kind.SharesProcess() && len(trials) > cheapStarts
		settled := len(st.matches) == 0 || costly && st.knownMistake() != nil
		return late(trials) || !slow && settled && len(suspects(trials)) == maxSuspects
	}); err != nil {
		return err
	}
	first := slices.IndexFunc(st.samples.Inputs, isGenerated)
	switch {
	case first < 0 || st.trials[0].Outcome.AtStart:
	case first < len(st.trials):
		st.generated = st.trials[first:]
	default: // the examples were too much for it, but smaller inputs may not be
		st.generated, err = Survey(ctx, st.solution, st.samples.Inputs[first:], late)
	}
	return err
}

// hasShownSlowness reports whether a generated sample ran out of steps, or was far behind in a survey
// that has by now taken long, with so many steps in all. The longer, the less will do.
func hasShownSlowness(language *lang.Language, t grader.Trial, steps int64) bool {
	const long = 100 * time.Millisecond
	if !isGenerated(t.Case) || !IsWasteful(t) || t.Outcome.Steps <= cases.SampleSteps/2 {
		return false
	}
	cost := cases.Cost(language, steps, 0, false)
	return t.Outcome.End == run.OutOfSteps || cost > 2*long || cost > long && t.Outcome.Steps > 20*t.Case.Steps
}

// alone tries the cases in a fresh process, and returns the trial of the last.
func (st *study) alone(ctx context.Context, cases ...course.Case) (last grader.Trial, err error) {
	st.solution.Restart()
	defer st.solution.Restart() // the cases may be hidden ones
	for _, c := range cases {
		if last, err = st.solution.Try(ctx, c); err != nil {
			break
		}
	}
	return last, err
}

func isCounterexample(a grader.Advice) bool { return a.Kind == grader.Counterexample }

func isGenerated(c course.Case) bool { return c.Group == cases.SampleGroup }

func isSlow(v grader.Verdict) bool { return v == grader.Slow }

func isFaulty(v grader.Verdict) bool {
	return v == grader.Wrong || v == grader.Crash || v == grader.Memory || v == grader.Output
}

// firstCase returns the first graded case with such a verdict, or nil.
func firstCase(r grader.Result, is func(grader.Verdict) bool) *grader.CaseResult {
	if i := slices.IndexFunc(r.Cases, func(c grader.CaseResult) bool { return is(c.Verdict) }); i >= 0 {
		return &r.Cases[i]
	}
	return nil
}

func last[T any](items []T) T { return items[len(items)-1] }

// needsAdvice reports whether a result has a case that advice can explain.
func needsAdvice(r grader.Result) bool {
	return firstCase(r, isFaulty) != nil || firstCase(r, isSlow) != nil
}
