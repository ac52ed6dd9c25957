package grader

import (
	"errors"
	"fmt"

	"example.com/etude/grader/course"
)

// Options set up a Grader.
type Options struct {
	Seed *int64 // in place of the course's
	// Untrusted says that the solutions are other people's. Such a grader keeps
	// none of their builds, and leaves out exercises whose
	// results a solution could forge, unless AllowTests is set.
	Untrusted  bool
	AllowTests bool
	// Unconfined lets untrusted solutions run where they can read private files.
	Unconfined bool
	// Remember keeps results in the cache, and grades only what is not there.
	// With Again, all is graded and kept anew.
	Remember, Again bool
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

// Sift parts exercises into those that are run and the ids of the others. It is
// an error if none is run, since an empty report would pass.
func (o Options) Sift(exercises []*course.Exercise) (allowed []*course.Exercise, leftOut []string, err error) {
	for _, e := range exercises {
		if o.Allows(e) {
			allowed = append(allowed, e)
		} else {
			leftOut = append(leftOut, e.ID)
		}
	}
	if len(exercises) == 0 {
		err = errors.New("the course has no exercises; add one with `etude new`")
	} else if len(allowed) == 0 {
		err = fmt.Errorf("there is nothing to grade: a solution can forge the results of the kind %q, so those need --allow-tests", exercises[0].Kind.Name)
	}
	return allowed, leftOut, err
}
