package verify

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/authoring"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/text"
)

// A tuning is a speed group with other sizes or another min_steps, on trial.
type tuning struct {
	*verifier
	group course.Group
	cases map[*language][][]course.Case // by seed
}

// propose looks for the least change to a speed group that gives every attempt
// its margin. What it proposes has been tried on every seed.
func (v *verifier) propose(ctx context.Context, was course.Group) error {
	tried := was.Sizes
	for _, growth := range []float64{1, 1.5, 2, 3, 5, 10, 30, 100} {
		t := tuning{verifier: v, group: was, cases: map[*language][][]course.Case{}}
		if t.group.Sizes = scaleSizes(was.Sizes, growth); growth > 1 && (len(was.Sizes) == 0 || slices.Max(t.group.Sizes) > course.MaxSize) {
			break
		}
		fits, goOn, err := t.try(ctx)
		if err != nil && !course.IsFault(err) {
			return err
		}
		if lines := changes(was, t.group); fits && lines != "" {
			v.problem("%s: in the group %q, this gives every attempt its margin:%s", v.e.TestsPath(), was.Name, lines)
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
		lines += "\nsizes = " + course.TOML(authoring.WrittenSizes(now)) + "  # if the statement allows inputs so large"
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
	for seed := range t.options.Seeds {
		needed, ok, err := t.addSeed(ctx, seed)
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
	return true, true, nil
}

// addSeed draws a seed's cases, and returns the min_steps that those who must
// pass need on them. It is not ok if they fail for another reason than steps.
func (t *tuning) addSeed(ctx context.Context, seed int) (needed int64, ok bool, err error) {
	for _, l := range t.languages {
		if !t.e.LimitsSteps(l.Name) {
			continue
		}
		drawn, err := t.drawGroup(ctx, l, seed, t.group)
		if err != nil {
			return 0, false, err
		}
		cases := append(slices.DeleteFunc(course.InGroup(l.seeds[0], t.group.Name), t.isGenerated), drawn...)
		t.cases[l] = append(t.cases[l], cases)
		for _, c := range lists.Filter(l.candidates, func(c *candidate) bool { return c.IsRight() && !t.mustLose(c) }) {
			trial, err := c.tryScaled(ctx, t.limited(c.Language, cases, math.MaxInt64/margin), 1.0/margin, func(solved course.Case, steps int64) {
				if margin*steps >= t.e.StepLimit(l.Name, solved, 0) {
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

// mustLose reports whether a candidate is one that the group is there to stop.
func (t *tuning) mustLose(c *candidate) bool {
	return c.Want == grader.Slow && (c.cell(t.group.Name).Verdict != grader.Pass || c.result.Score == c.result.Max)
}

func (t *tuning) stopsTheSlow(ctx context.Context) (bool, error) {
	for _, c := range lists.Filter(t.candidates(), t.mustLose) {
		for _, cases := range t.cases[c.in] {
			trial, err := c.tryScaled(ctx, t.limited(c.Language, cases, t.group.MinSteps), margin, func(course.Case, int64) {})
			if trial == nil || trial.Verdict != grader.Slow {
				return false, err
			}
		}
	}
	return true, nil
}

func (t *tuning) limited(language string, cases []course.Case, floor int64) []course.Case {
	cases = slices.Clone(cases)
	for i, c := range cases {
		cases[i].StepLimit = t.e.StepLimit(language, c, floor)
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
