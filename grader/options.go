package grader

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/etude/grader/course"
)

// Options set up a Grader.
type Options struct {
	Seed *int64 // in place of the course's
	// Untrusted says that the solutions are other people's. Such a grader keeps none of their
	// builds, and leaves out exercises whose results a solution could forge, unless AllowTests is set.
	Untrusted  bool
	AllowTests bool
	// Unconfined lets untrusted solutions run where they can read private files.
	Unconfined bool
	// CacheResults keeps results in the cache, and grades only what is not there.
	// With Again, all is graded and kept anew.
	CacheResults, Again bool
	// Scope, such as a class's output folder, keeps those results apart from all others.
	Scope string
	// Reveal must not be set with CacheResults.
	Reveal Reveal
	// FindMistakes, which may be nil, is given the trials of each solution that fails.
	FindMistakes func(context.Context, *Grader, Submission, []Trial) []Mistake
	// Progress hears of one-time work that takes seconds. It may be nil.
	Progress func(message string)
}

// Allows reports whether an exercise is run at all.
func (o Options) Allows(e *course.Exercise) bool {
	return !e.Kind.Forgeable || !o.Untrusted || o.AllowTests
}

// allowed parts submissions into those that are run and the ids of the others.
func (o Options) allowed(all []Submission) (allowed []Submission, leftOut []string) {
	for _, s := range all {
		if o.Allows(s.Exercise) {
			allowed = append(allowed, s)
		} else {
			leftOut = append(leftOut, s.Exercise.ID)
		}
	}
	return allowed, leftOut
}

// Select returns the exercises with the ids, or all, on which other people's work is
// graded, and the ids of those that are left out. It is an error to leave out one
// that was named, or all, since an empty report would pass.
func (o Options) Select(c *course.Course, ids []string) (allowed []*course.Exercise, leftOut []string, err error) {
	exercises, err := c.Exercises(ids...)
	o.Untrusted = true
	for _, e := range exercises {
		if o.Allows(e) {
			allowed = append(allowed, e)
		} else {
			leftOut = append(leftOut, e.ID)
		}
	}
	if err == nil && len(exercises) == 0 {
		err = errors.New("the course has no exercises; add one with `etude new`")
	} else if err == nil && len(leftOut) > 0 && (len(ids) > 0 || len(allowed) == 0) {
		err = LeftOutError(leftOut)
	}
	return allowed, leftOut, err
}

// LeftOutError tells why exercises that are needed may not run.
func LeftOutError(ids []string) error {
	return fmt.Errorf("%s would be left out, as a solution can forge the results of tests that share its process; add --allow-tests, or name only other exercises; an assignment can say allow_tests = true", strings.Join(ids, ", "))
}
