package verify

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/value"
)

// damagedCases is the number of cases whose answers are damaged.
const damagedCases = 12

// A count is how often a checker accepted one sort of damage.
type count struct {
	tried, accepted int
	example         string
	mayBeRight      bool
}

// checkChecker shows the checkers damaged answers. Any one of these may be
// right too, so only what no sound checker does is a problem: failing,
// disagreeing with its twin, or accepting what takes no work to give.
func (v *verifier) checkChecker(ctx context.Context) error {
	if v.e.Compare != course.Checker {
		return nil
	}
	for function, f := range v.e.Declared.Functions {
		if e := v.e.Of(course.Call{Function: function}); e.Compare == course.Checker {
			if err := v.checkCheckerOf(ctx, e, function); err != nil {
				return err
			}
		} else if f.HasResult() {
			v.note("%s has no checker, so its results must equal the reference's", f.Name)
		}
	}
	return nil
}

// checkCheckerOf tries the checkers of one function, on its calls one by one.
func (v *verifier) checkCheckerOf(ctx context.Context, e *course.Exercise, function int) error {
	var answered []course.Case
	for _, c := range v.languages[0].fresh[0] {
		for _, call := range c.Calls {
			if call.Function == function && !call.Want.Failed {
				answered = append(answered, course.Case{Name: c.Name, Calls: []course.Call{call}})
			}
		}
	}
	length := func(c course.Case) int { return len(c.Last().Input) + len(c.Last().Want.Value) }
	slices.SortStableFunc(answered, func(a, b course.Case) int { return length(a) - length(b) })
	var judges []*cases.Judge
	for _, l := range v.languages {
		judge := v.g.Judge(v.e, v.e.References.Prefer(l.Name).Language)
		defer judge.Close()
		judges = append(judges, judge)
	}
	counts, output := map[string]count{}, e.Signature.Output()
	for _, c := range spreadOut(answered, damagedCases) {
		want := e.Decode(c.Last().Want.Value).Value
		for _, d := range v.e.Kind.Authoring.Damage(e, want) {
			encoded := value.Encode(d.Answer, output)
			if bytes.Equal(encoded, c.Last().Want.Value) {
				continue
			}
			shown := fmt.Sprintf("%s\ngot  %s\nwant %s", v.showInput(c), value.Plain.Format(d.Answer, output, shownWidth), value.Plain.Format(want, output, shownWidth))
			accepted, ok, err := v.askCheckers(ctx, judges, c, encoded, shown)
			if !ok {
				return err
			}
			n := counts[d.Sort]
			if n.tried, n.mayBeRight = n.tried+1, d.MayBeRight; accepted {
				n.accepted, n.example = n.accepted+1, cmp.Or(n.example, shown)
			}
			counts[d.Sort] = n
		}
	}
	v.judgeCounts(counts)
	return nil
}

// askCheckers returns whether the checkers accept an answer to a case's last call. It is
// not ok if they fail or disagree.
func (v *verifier) askCheckers(ctx context.Context, judges []*cases.Judge, c course.Case, answer []byte, shown string) (accepted, ok bool, err error) {
	accepts := map[bool]string{} // a checker for each opinion
	for i, judge := range judges {
		got := *c.Last().Want
		got.Value = answer
		wrong, err := judge.Judge(ctx, c.Name, c.Last(), got)
		if course.IsFault(err) {
			v.problem("%s\nA checker must reject any wrong answer, or the student gets no grade:\n%s", course.Explain(err), shown)
			return false, false, nil
		} else if err != nil {
			return false, false, err
		}
		accepts[wrong.Reason == ""] = v.e.Checkers.Prefer(v.languages[i].Name).Path
	}
	if len(accepts) > 1 {
		v.problem("%s accepts an answer that %s rejects\n%s", accepts[true], accepts[false], shown)
	}
	return accepts[true] != "", len(accepts) == 1, nil
}

func (v *verifier) judgeCounts(counts map[string]count) {
	path := v.e.Checkers.Prefer(v.languages[0].Name).Path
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
	case slices.Contains(always, course.Emptied) && counts[course.Emptied].tried > 1:
		v.problem("%s accepts an answer with %s on every case tried\n%s", path, course.Emptied, counts[course.Emptied].example)
	default:
		for _, sort := range always {
			if n := counts[sort]; n.tried >= 3 && !n.mayBeRight {
				v.note("%s accepted all %d answers with %s; make sure that this one is right:\n%s", path, n.tried, sort, n.example)
			}
		}
	}
}
