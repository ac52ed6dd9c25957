package advice

import (
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
)

// Symptom is the same for two trials of a case that go wrong in the same way, in
// whichever language. It is empty for one that passed. Packs store it, so it rests
// on the answer and never on etude's wording.
func Symptom(e *course.Exercise, t grader.Trial) string {
	var how any
	e = e.Of(t.Call)
	switch answer := t.Answer(); {
	case t.Verdict == grader.Pass:
		return ""
	case t.Verdict == grader.Crash:
		how = slices.Index(lang.Crashes, t.Outcome.Cause())
	case t.Got != "":
		how = []any{t.Outcome.Answers[t.Index].Args, t.Outcome.Answers[t.Index].Output}
	case t.Outcome.End == run.Failed && t.Outcome.Answers[t.Index].Raised != "" && t.Call.Want.Failed:
		how = t.Outcome.Answers[t.Index].Raised
	case answer == nil:
		how = t.Outcome.End == run.Failed
	case e.Compare != course.Checker:
		how = e.Kind.Canonical(e, answer.Value)
	case !t.Call.Want.Failed: // a checker's reason is the same for answers that are alike
		how, _, _ = strings.Cut(t.Reason, "\n")
	}
	if t.Index > 0 {
		how = []any{t.Index, how}
	}
	return cache.Key(t.Verdict, how)[:12]
}

// stepsSuffix ends what is recorded of a slow attempt, whose answers are right.
const stepsSuffix = " steps"

// recordedSteps reads one of a slow mistake's answers: how many steps it took.
func recordedSteps(answer string) (steps int64, ok bool) {
	count, ok := strings.CutSuffix(answer, stepsSuffix)
	steps, err := strconv.ParseInt(count, 10, 64)
	return steps, ok && err == nil
}
