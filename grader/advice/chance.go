package advice

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
)

// Grading takes all chance from one seed, so a solution that leaves its answer to
// chance fails in the same way each time. Other seeds show what its author sees.

// chanceSeeds is enough for an order that comes once in eight runs, as that of a small map can.
const chanceSeeds = 40

// chances returns what the solution may leave to chance.
func (st *study) chances() []lang.Chance {
	all := append([]lang.Chance{{Sign: "rand", Name: "random numbers"}}, st.solution.Lang().Phrases.Chance...)
	return slices.DeleteFunc(all, func(c lang.Chance) bool {
		return !strings.Contains(st.solution.Text(), c.Sign) || c.Applies != nil && !c.Applies(st.solution.Texts())
	})
}

// seeds gives the solution each of n seeds in turn, the course's first, and then
// restores that. A solution that leaves nothing to chance needs only the first.
func (st *study) seeds(n int) iter.Seq[int] {
	if len(st.chances()) == 0 {
		n = 1
	}
	return func(yield func(int) bool) {
		own := st.solution.Exercise.Course.Seed
		defer st.solution.Reseed(own)
		for i := range n {
			if st.solution.Reseed(own + int64(i)); !yield(i) {
				return
			}
		}
	}
}

// passesByChance reports whether a case that failed passes with another seed.
func (st *study) passesByChance(ctx context.Context, c course.Case) (bool, error) {
	var spent time.Duration
	for i := range st.seeds(chanceSeeds) {
		if i == 0 || spent > trialTime {
			continue
		}
		trial, err := st.alone(ctx, c)
		if err != nil || trial.Verdict == grader.Pass {
			return err == nil, err
		}
		spent += trial.Outcome.CPU
	}
	return false, nil
}

// chanceWhenGraded tells if a graded case failed by chance. It may be hidden, so
// nothing but its name is told.
func (st *study) chanceWhenGraded(ctx context.Context, c course.Case, name string) ([]grader.Advice, error) {
	if luck, err := st.passesByChance(ctx, c); !luck {
		return nil, err
	}
	return []grader.Advice{{Kind: grader.Counterexample, Text: fmt.Sprintf("It fails the case named %q.%s", name, st.byChance())}}, nil
}

func (st *study) byChance() string {
	var names []string
	remedies := ""
	for _, c := range st.chances() {
		names, remedies = append(names, c.Name), strings.TrimRight(remedies+" "+c.Remedy, " ")
	}
	return " It does not fail every time, so the answer depends on " + cmp.Or(strings.Join(names, ", or on "), "chance") + "." + remedies
}
