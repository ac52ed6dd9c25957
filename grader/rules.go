package grader

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// This file holds a solution to forbid and require.

// A violation is a rule that is broken.
type violation struct {
	text   string
	place  lang.Place
	groups []int // that it costs
}

// Evaluator returns what calls etude's own helpers in a language, in the sandbox.
func (g *Grader) Evaluator(ctx context.Context, language *lang.Language, limit time.Duration) lang.Evaluate {
	return func(helper lang.Source, args ...any) (any, error) {
		helper.Memory, helper.Helper = lang.BuildMemory, true
		return g.Runner.Evaluate(ctx, language, helper, run.Call{Time: limit, Output: course.MaxData, Result: value.MaxBytes}, args...)
	}
}

// BrokenRules returns a fault for each rule that the solution breaks, without running it.
func (s *Solution) BrokenRules(ctx context.Context) ([]Fault, error) {
	result := s.EmptyResult(Pass, "")
	err := s.applyRules(ctx, &result)
	return result.Faults, err
}

// applyRules adds a fault to the result for each rule that is broken, and takes the groups that it costs.
func (s *Solution) applyRules(ctx context.Context, r *Result) (err error) {
	e := s.Exercise
	if !e.HasRules() {
		return nil
	}
	if s.Lang().Rules.Outline == nil {
		s.outline = s.build.Shown.Outline
	} else if s.outline == nil {
		if s.outline, err = s.Lang().Rules.Outline(s.build.Shown.Source, s.grader.Evaluator(ctx, s.Lang(), lang.BuildLimits.Time)); err != nil {
			return fmt.Errorf("the rules could not be checked: %w", err)
		}
	}
	var groups []int
	for i := range e.Groups {
		groups = append(groups, i)
	}
	violations := s.violations(*r, e.Rules, "this exercise", append(s.entries(nil), 0), groups)
	for i, group := range e.Groups {
		violations = append(violations, s.violations(*r, group.Rules, fmt.Sprintf("the group %q", group.Name), s.entries(group.Calls), []int{i})...)
	}
	for _, v := range violations {
		r.Faults = append(r.Faults, Fault{Text: text.Line(v.text), Place: s.findPlace(v.place)})
		for _, i := range v.groups {
			r.Groups[i].lose(Rule)
		}
	}
	return nil
}

// entries returns the outline's parts for some of the exercise's functions, or for all if none is named.
func (s *Solution) entries(names []string) (parts []int) {
	for i, f := range s.Exercise.Declared.Functions {
		if len(names) == 0 || slices.Contains(names, f.Name) {
			parts = append(parts, i+1)
		}
	}
	return parts
}

// violations holds the parts from which the groups start to the rules of an owner.
func (s *Solution) violations(r Result, rules course.Rules, owner string, parts, groups []int) (found []violation) {
	for _, word := range rules.Forbid {
		if uses := s.uses(word, parts, lang.Calls); len(uses) > 0 {
			first := slices.MinFunc(uses, func(a, b lang.Use) int {
				return cmp.Or(cmp.Compare(a.Place.File, b.Place.File), a.Place.Line-b.Place.Line, len(b.Name)-len(a.Name))
			})
			found = append(found, violation{describeForbidden(word, first.Name, owner), first.Place, groups})
		}
	}
	// What loading does meets no requirement. Of several functions, each is held to it apart.
	e, parts := s.Exercise, slices.DeleteFunc(parts, func(i int) bool { return i == 0 })
	together := len(parts)
	if e.HasSeveralFunctions() {
		together = 1
	}
	for subject := range slices.Chunk(parts, together) {
		function, start := e.FunctionName(course.Call{Function: subject[0] - 1}), s.outline[subject[0]]
		if !r.hasCase(function, Pass) && (len(start.Links) == 0 || r.hasCase(function, Todo)) { // it is not written yet
			continue
		}
		name := "the solution"
		if e.Kind.HasFunctions() {
			name = cmp.Or(e.Declared.Class, s.Lang().Style.Function(e.Declared.Functions[subject[0]-1]))
		}
		callers := lists.Filter(groups, func(i int) bool { return function == "" || slices.Contains(e.Groups[i].Calls, function) })
		for _, word := range rules.Require {
			if len(s.uses(word, subject, lang.Calls, lang.MayCall)) == 0 {
				found = append(found, violation{describeRequired(word, name, owner), start.Place, callers})
			}
		}
	}
	return found
}

// uses returns where the code that some parts lead to does what a word means. The
// kinds of call that count are those that leave any doubt in the student's favour.
func (s *Solution) uses(word string, parts []int, calls ...lang.LinkKind) []lang.Use {
	reached := s.outline.Reach(parts...)
	if word == lang.Recursion {
		return s.outline.RecursiveCalls(reached, calls...)
	}
	return s.outline.Uses(reached, s.Exercise.Meaning(word, s.Language))
}

// hasCase reports whether a case of a function, as in CaseResult.Function, has got the verdict.
func (r Result) hasCase(function string, verdict Verdict) bool {
	return slices.ContainsFunc(r.Cases, func(c CaseResult) bool { return c.Function == function && c.Verdict == verdict })
}

func describeForbidden(word, use, owner string) string {
	switch {
	case word == lang.Loop:
		return "this is a loop, and " + owner + " forbids loops"
	case word == lang.Recursion:
		return "this call is recursive, and " + owner + " forbids recursion"
	case use == word || use == "."+word:
		return fmt.Sprintf("this uses %s, which %s forbids", word, owner)
	}
	return fmt.Sprintf("this uses %s, and %s forbids %s", use, owner, word)
}

func describeRequired(word, subject, owner string) string {
	if word == lang.Loop {
		word = "a loop"
	}
	return fmt.Sprintf("%s does not use %s, which %s requires", subject, word, owner)
}
