package advice

import (
	"context"
	"fmt"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/text"
)

// WhyUnseen studies a known attempt as if a student had written it. If that does
// not bring up the attempt's own advice, it tells the author why and what to do.
func WhyUnseen(ctx context.Context, g *grader.Grader, attempt *grader.Solution, r grader.Result, advice string) (string, error) {
	samples, err := Samples(ctx, g, attempt.Exercise, attempt.Language)
	if err != nil {
		return "", err
	}
	if !slices.ContainsFunc(samples.Mistakes, func(mistake course.Mistake) bool { return mistake.Advice == advice }) {
		return `Advice goes only with a function or a program that is "wrong", "crash" or "slow". Make it a hint, or delete it.`, nil
	}
	defer attempt.Restart()
	reason := ""
	for _, st := range studies(g, attempt, r, samples) {
		if reason, err = st.whyUnseen(ctx, advice); reason == "" {
			break
		}
	}
	return reason, err
}

func (st *study) whyUnseen(ctx context.Context, advice string) (string, error) {
	if err := st.survey(ctx); err != nil {
		return "", err
	}
	mistake, slowness := st.sameMistake(), st.sameSlowness()
	failed := lists.Filter(st.trials, func(t grader.Trial) bool { return isFaulty(t.Verdict) })
	switch {
	case mistake == advice || slowness == advice:
		return "", nil
	case mistake != "" || slowness != "" || slices.ContainsFunc(st.matches, func(m course.Mistake) bool { return m.Advice == advice && st.isTelling(m) }):
		return "It fares like another attempt on the examples and generated inputs. Have the generator tell them apart, or give both one advice.", nil
	case isSlow(st.result.Verdict):
		return "Too few generated inputs show how its steps grow. Have the generator make what slows it down, at small sizes too.", nil
	case 2*len(failed) > len(st.trials):
		return "It fails alike on nearly every input, as many other mistakes would. Have the generator also make small inputs that it gets right.", nil
	}
	return fmt.Sprintf("It fails on %d of %s that students may see, too few to know it by. Have the generator make what trips it, or add examples.",
		len(failed), text.Count(len(st.trials), "input")), nil
}
