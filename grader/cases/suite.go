package cases

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// list returns the names with which the shown or the hidden build answers an input.
func (r *Reference) list(ctx context.Context, hidden bool, input []byte) ([]string, error) {
	session := r.build.For(hidden).Start()
	defer session.Close()
	outcome, err := r.call(ctx, session, cmp.Or(run.TestOf(input).Name, "the list of tests"), course.Call{Input: input})
	if err != nil {
		return nil, r.inTest(outcome, hidden, err)
	}
	names, err := value.Decode(outcome.Value, value.Text)
	return strings.FieldsFunc(fmt.Sprint(names), func(r rune) bool { return r == '\n' }), err
}

// inTest words a failure as the fault of a test file, if that is where it came up.
func (r *Reference) inTest(outcome run.Outcome, hidden bool, err error) error {
	if !course.IsFault(err) || outcome.End != run.Faulted {
		return err
	}
	fault := outcome.Faults[0]
	if fault.Test == (lang.Place{}) || len(fault.Places) > 0 {
		return err
	}
	return &course.Fault{
		Message: fmt.Sprintf("%s/%s:%d: the test cannot be run on %s", r.exercise.TestsDir(hidden), fault.Test.File, fault.Test.Line, r.file.Path),
		Private: text.Excerpt(strings.TrimPrefix(fault.Text, fmt.Sprintf("%s:%d: ", fault.Test.File, fault.Test.Line))),
	}
}

// solveSuite runs tests in order. If one fails for what those before it have left
// behind, every test gets a process of its own.
func (r *Reference) solveSuite(ctx context.Context, tests []course.Case) ([]course.Case, error) {
	s := r.newSolver()
	defer s.close()
	solved := slices.Clone(tests)
	for i := range solved {
		err := s.solve(ctx, &solved[i])
		if course.IsFault(err) && run.TestOf(tests[i].Last().Input).Shared && s.solve(ctx, new(isolated(tests[i]))) == nil {
			for j, c := range tests {
				solved[j] = isolated(c)
			}
			return r.solveSuite(ctx, solved)
		}
		if err != nil {
			return nil, err
		}
	}
	return solved, nil
}

func isolated(c course.Case) course.Case {
	test := run.TestOf(c.Last().Input)
	test.Shared = false
	c.Calls = []course.Call{{Input: test.Input()}}
	return c
}
