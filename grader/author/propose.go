package author

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
)

// A tuning is a speed group with other sizes or another min_steps, on trial.
type tuning struct {
	*verifier
	index int
	group course.Group
	cases map[*bench][][]course.Case // by seed
}

// propose looks for the least change to a speed group that gives every attempt
// its margin. What it proposes has been tried on every seed.
func (v *verifier) propose(ctx context.Context, index int) error {
	was := v.e.Groups[index]
	tried := was.Sizes
	for _, growth := range []float64{1, 1.5, 2, 3, 5, 10, 30, 100} {
		t := tuning{verifier: v, index: index, group: was, cases: map[*bench][][]course.Case{}}
		if t.group.Sizes = scaleSizes(was.Sizes, growth); growth > 1 && (len(was.Sizes) == 0 || slices.Max(t.group.Sizes) > course.MaxSize) {
			break
		}
		fits, goOn, err := t.try(ctx)
		if err != nil && !course.IsFault(err) {
			return err
		}
		if fits {
			v.problem("%s: in the group %q, this gives every attempt its margin:%s", v.e.TestsPath(), was.Name, changes(was, t.group))
			return nil
		}
		if !goOn {
			break
		}
		tried = t.group.Sizes
	}
	advice := "Write larger cases"
	if len(tried) > 0 {
		advice = fmt.Sprintf("Nor do sizes up to %s. Have the generator make harder inputs", text.Number(slices.Max(tried)))
	}
	v.problem("%s: in the group %q, no min_steps sets the attempts that pass apart from the slow ones\n"+
		"%s, change limits.steps, or give an attempt another verdict.", v.e.TestsPath(), was.Name, advice)
	return nil
}

func scaleSizes(sizes []int, by float64) []int {
	scaled := make([]int, len(sizes))
	for i, size := range sizes {
		scaled[i] = int(math.Ceil(float64(size) * by))
	}
	return scaled
}

func changes(was, now course.Group) (lines string) {
	if !slices.Equal(was.Sizes, now.Sizes) {
		lines += "\nsizes = " + quote(now.Sizes) + "  # if the statement allows inputs so large"
	}
	if was.MinSteps != now.MinSteps {
		lines += "\nmin_steps = " + strings.ReplaceAll(text.Number(now.MinSteps), ",", "_")
	}
	return lines
}

// try settles min_steps for the tuning's sizes, and says whether all then fits,
// or else whether larger sizes are worth a try.
func (t *tuning) try(ctx context.Context) (fits, goOn bool, err error) {
	floors := []int64{t.group.MinSteps, min(t.group.MinSteps, course.DefaultMinSteps)}
	// A seed can only raise the floor, so most tunings are ruled out on the first.
	for round := range t.options.Seeds {
		needed, ok, err := t.addRound(ctx, round)
		if !ok {
			return false, false, err
		}
		floors = slices.Compact([]int64{max(floors[0], needed), max(floors[len(floors)-1], needed)})
		for ; len(floors) > 0; floors = floors[1:] {
			t.group.MinSteps = floors[0]
			if fits, err = t.stopsTheSlow(ctx); err != nil || fits {
				break
			}
		}
		if !fits {
			return false, err == nil, err
		}
	}
	return changes(t.e.Groups[t.index], t.group) != "", true, nil
}

// addRound draws a seed's cases, and returns the min_steps that those who must
// pass need on them. It is not ok if they fail for another reason than steps.
func (t *tuning) addRound(ctx context.Context, round int) (needed int64, ok bool, err error) {
	inputs, err := t.g.WithSeed(t.seed(round)).Generate(ctx, t.e, draws(t.group)...)
	if err != nil {
		return 0, false, err
	}
	for _, b := range t.benches {
		drawn, err := b.reference.Solve(ctx, inputs...)
		if err != nil {
			return 0, false, err
		}
		written := slices.DeleteFunc(course.InGroup(b.rounds[0], t.group.Name), t.isGenerated)
		cases := slices.Concat(written, drawn)
		t.cases[b] = append(t.cases[b], cases)
		for _, en := range b.entrants {
			if !isCounted(b.language) || !en.isRight() || t.mustLose(en) {
				continue
			}
			trial, err := tryScaled(ctx, en.tight, t.limited(cases, math.MaxInt64/margin), 1.0/margin, func(c course.Case, steps int64) {
				if margin*steps >= t.e.StepLimit(c, 0) {
					needed = max(needed, roundUp(margin*steps))
				}
			})
			if trial != nil || err != nil {
				return 0, false, err
			}
		}
	}
	return needed, true, nil
}

// mustLose reports whether an entrant is one that the group is there to stop.
func (t *tuning) mustLose(en *entrant) bool {
	return en.want == grader.Slow && (en.row.Cells[t.index].Verdict != grader.Pass || en.row.Score == en.row.Max)
}

func (t *tuning) stopsTheSlow(ctx context.Context) (bool, error) {
	for _, b := range t.benches {
		for _, en := range b.entrants {
			if !isCounted(b.language) || !t.mustLose(en) {
				continue
			}
			for _, cases := range t.cases[b] {
				trial, err := en.loosely(ctx, t.limited(cases, t.group.MinSteps), func(course.Case, int64) {})
				if trial == nil || trial.Verdict != grader.Slow {
					return false, err
				}
			}
		}
	}
	return true, nil
}

func (t *tuning) limited(cases []course.Case, floor int64) []course.Case {
	cases = slices.Clone(cases)
	for i, c := range cases {
		cases[i].StepLimit = t.e.StepLimit(c, floor)
	}
	return cases
}

// roundUp returns a round number a little above n.
func roundUp(n int64) int64 {
	unit := int64(1)
	for n += n / 10; n/unit >= 100; {
		unit *= 10
	}
	return (n/unit + 1) * unit
}
