package author

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"example.com/etude/grader/course"
	"example.com/etude/grader/value"
)

// damagedCases is the number of cases whose answers are damaged.
const damagedCases = 12

// A count is how often a checker accepted one sort of damage.
type count struct {
	tried, accepted int
	example         string
}

// checkChecker shows the checkers damaged answers. Any one of these may be
// right too, so only what no sound checker does is a problem: failing,
// disagreeing with its twin, or accepting what takes no work to give.
func (v *verifier) checkChecker(ctx context.Context) error {
	if v.e.Compare != course.Checker {
		return nil
	}
	cases := slices.DeleteFunc(slices.Clone(v.benches[0].rounds[0]), func(c course.Case) bool { return c.Last().Want.Failed })
	slices.SortStableFunc(cases, func(a, b course.Case) int {
		return len(a.Last().Input) + len(a.Last().Want.Value) - len(b.Last().Input) - len(b.Last().Want.Value)
	})
	counts, output := map[string]count{}, v.e.Signature.Output()
	for _, c := range spreadOut(cases, damagedCases) {
		want, _ := value.Decode(c.Last().Want.Value, output) // it was checked when it was made
		for _, d := range damageAnswer(v.e, want) {
			encoded := value.Encode(d.answer, output)
			if bytes.Equal(encoded, c.Last().Want.Value) {
				continue
			}
			shown := fmt.Sprintf("%s\ngot  %s\nwant %s", showInput(v.e, c), value.Plain.Format(d.answer, output, shownWidth), value.Plain.Format(want, output, shownWidth))
			accepted, ok, err := v.askCheckers(ctx, c, encoded, shown)
			if !ok {
				return err
			}
			n := counts[d.sort]
			if n.tried++; accepted {
				n.accepted, n.example = n.accepted+1, cmp.Or(n.example, shown)
			}
			counts[d.sort] = n
		}
	}
	v.judgeCounts(counts)
	return nil
}

// spreadOut returns at most n of the items, evenly spaced.
func spreadOut[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	chosen := make([]T, n)
	for i := range chosen {
		chosen[i] = items[i*len(items)/n]
	}
	return chosen
}

// askCheckers returns the checkers' word on an answer. It is not ok if they have none.
func (v *verifier) askCheckers(ctx context.Context, c course.Case, answer []byte, shown string) (accepted, ok bool, err error) {
	var first course.File
	for i, b := range v.benches {
		checker := v.e.Checkers.Prefer(b.language)
		wrong, err := b.judge.Judge(ctx, c.Name, c.Last(), course.Answer{Value: answer})
		switch {
		case course.IsFault(err):
			v.problem("%s\nA checker must reject any wrong answer, or the student gets no grade:\n%s", course.Explain(err), shown)
			return false, false, nil
		case err != nil:
			return false, false, err
		case i == 0:
			first, accepted = checker, wrong.Reason == ""
		case accepted != (wrong.Reason == ""):
			if !accepted {
				first, checker = checker, first
			}
			v.problem("%s accepts an answer that %s rejects\n%s", first.Path, checker.Path, shown)
			return false, false, nil
		}
	}
	return accepted, true, nil
}

func (v *verifier) judgeCounts(counts map[string]count) {
	path := v.e.Checkers.Prefer(v.benches[0].language).Path
	var always []string
	for _, sort := range slices.Sorted(maps.Keys(counts)) {
		if n := counts[sort]; n.accepted == n.tried {
			always = append(always, sort)
		}
	}
	switch {
	case len(always) == 0:
	case len(always) == len(counts):
		v.problem("%s accepts every damaged answer, such as this one with %s\n%s", path, always[0], counts[always[0]].example)
	case slices.Contains(always, emptied) && counts[emptied].tried > 1:
		v.problem("%s accepts an answer with %s on every case tried\n%s", path, emptied, counts[emptied].example)
	default:
		for _, sort := range always {
			if n := counts[sort]; n.tried >= 3 && !mayBeRight(sort) {
				v.note("%s accepted all %d answers with %s; make sure that this one is right:\n%s", path, n.tried, sort, n.example)
			}
		}
	}
}
