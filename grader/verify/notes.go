package verify

import (
	"bytes"
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/advice"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/internal/parallel"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// This file finds what leaves an exercise sound, but may not be what was meant.

// noteSameAnswers notes the groups whose points all go to one answer. That may be
// meant, as in a group of inputs that have no solution.
func (v *verifier) noteSameAnswers(context.Context) error {
	for _, group := range v.e.Groups {
		members := course.InGroup(v.languages[0].seeds[0], group.Name)
		first := members[0].Last()
		differs := func(c course.Case) bool { return len(c.Calls) > 1 || !reflect.DeepEqual(c.Last().Want, first.Want) }
		if group.Points > 0 && v.e.Kind.HasInputs() && !slices.ContainsFunc(members, differs) && (len(members) > 1 || isEasyGuess(v.e.Of(first), first.Want)) {
			v.note("every case of the group %q has the same answer, so a solution that always gives it wins %s",
				group.Name, group.Points.Count())
		}
	}
	return nil
}

func isEasyGuess(e *course.Exercise, answer *course.Answer) bool {
	output := e.Signature.Output()
	return answer.Size() == len(answer.Value) && (answer.Failed || output.Kind == value.Bool ||
		bytes.Equal(answer.Value, value.Encode(e.Kind.Authoring.Damage(e, e.Decode(answer.Value).Value)[0].Answer, output)))
}

// noteUngraded notes the functions and methods that win no points.
func (v *verifier) noteUngraded(context.Context) error {
	called := map[int]bool{}
	for _, c := range lists.Filter(v.languages[0].seeds[0], v.givesPoints) {
		for _, call := range c.Calls {
			called[call.Function] = true
		}
	}
	for i, f := range v.e.Declared.Functions {
		if len(called) > 0 && !called[i] {
			v.note("no case with points calls %s, so a solution without it gets them all", f.Name)
		}
	}
	return nil
}

// noteSkippedTests notes the tests that no solution is held to.
func (v *verifier) noteSkippedTests(context.Context) error {
	for _, language := range v.languages {
		if solved := language.seeds[0]; len(solved[len(solved)-1].Skipped) > 0 {
			v.note("these tests are left out, as their runner skips them on the reference: %s", text.Line(strings.Join(solved[len(solved)-1].Skipped, ", ")))
		}
	}
	return nil
}

// noteIdleSpeedGroups notes the speed groups that are not known to stop anything.
func (v *verifier) noteIdleSpeedGroups(context.Context) error {
	if v.options.Language != "" && len(v.e.Languages) > 1 { // the slow attempt may be in another language
		return nil
	}
	for i, group := range v.e.Groups {
		if group.Speed && !slices.ContainsFunc(v.Rows, func(row Row) bool { return row.Cells[i].Verdict == grader.Slow }) {
			v.note("no attempt is too slow for the group %q, so a brute force may win it too\n"+
				`Add one to reference/%s/attempts.toml with verdict = "slow".`, group.Name, v.e.ID)
		}
	}
	return nil
}

// smallSizes is how many sizes are tried, from 1 up. Most samples are among them.
const smallSizes = 12

// noteSmallSizes notes where the generator fails below the sizes that are graded.
func (v *verifier) noteSmallSizes(ctx context.Context) error {
	for function := range v.e.Subjects() {
		if err := v.noteSmallSizesOf(ctx, function); err != nil {
			return err
		}
	}
	return nil
}

func (v *verifier) noteSmallSizesOf(ctx context.Context, function int) error {
	var sizes []int
	graded := v.e.GradedSizes(function)
	for size := 1; size <= smallSizes && len(graded) > 0 && size < slices.Max(graded); size++ {
		if !slices.Contains(graded, size) {
			sizes = append(sizes, size)
		}
	}
	draws, faults := cases.Draws(cases.SampleGroup, function, sizes), make([]error, len(sizes))
	err := parallel.Each(ctx, len(draws), func(ctx context.Context, i int) error {
		_, err := v.g.Generate(ctx, v.e, draws[i])
		if course.IsFault(err) {
			faults[i], err = err, nil
		}
		return err
	})
	var failed []int
	for i, fault := range faults {
		if fault != nil {
			failed = append(failed, sizes[i])
		}
	}
	if len(failed) > 0 {
		v.note("the generator fails at the sizes %s, where the clearest counterexamples would come from\n%s\n"+
			"Have it give a valid input at every size from 1.", course.TOML(failed), course.Explain(cmp.Or(faults...)))
	}
	return err
}

// noteUnseenAdvice notes the attempts that would not get their own advice, were
// a student to hand them in. To be quick, it tries each in one language.
func (v *verifier) noteUnseenAdvice(ctx context.Context) error {
	var advised []*candidate
	for _, c := range v.candidates() {
		if c.Advice != "" && !slices.ContainsFunc(advised, func(other *candidate) bool { return other.Name == c.Name }) {
			advised = append(advised, c)
		}
	}
	reasons := make([]string, len(advised))
	err := parallel.Each(ctx, len(advised), func(ctx context.Context, i int) (err error) {
		reasons[i], err = advice.WhyUnseen(ctx, v.g, advised[i].Solution, advised[i].result, advised[i].Advice)
		return err
	})
	for i, reason := range reasons {
		if reason != "" {
			v.note("reference/%s/attempts.toml: no student will see the advice of %q\n%s", v.e.ID, advised[i].Name, reason)
		}
	}
	return err
}
