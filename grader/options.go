package grader

import (
	"errors"

	"example.com/etude/grader/course"
)

// Options set up a Grader.
type Options struct {
	Seed *int64 // in place of the course's
	// Untrusted says that the solutions are other people's. Such a grader keeps
	// none of their builds, and leaves out exercises of the kind "tests", whose
	// results a solution could forge, unless AllowTests is set.
	Untrusted  bool
	AllowTests bool
	// Unconfined lets untrusted solutions run where they can read private files.
	Unconfined bool
	// Progress hears of one-time work that takes seconds. It may be nil.
	Progress func(message string)
}

// Allows reports whether an exercise is run at all.
func (o Options) Allows(e *course.Exercise) bool {
	return e.Kind != course.Tests || !o.Untrusted || o.AllowTests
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
		err = errors.New(`there is nothing to grade: a solution can forge the results of the kind "tests", so those need --allow-tests`)
	}
	return allowed, leftOut, err
}
