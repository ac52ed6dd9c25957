package bundle

import (
	"io/fs"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/handin"
)

// An Upload is the solutions among the files that a student sent, under
// whatever names and in whatever folders.
type Upload struct {
	solutions []handin.Solution
	refusals  []string
}

// Search looks through dir for each exercise's solution. A language may be chosen.
func Search(dir string, c *course.Course, exercises []*course.Exercise, only string) (u Upload) {
	class := handin.One(dir, c)
	class.Language = only
	u.solutions, u.refusals = class.Read(class.Handins[0], exercises)
	return u
}

// Submissions returns what is to be graded, one for each exercise.
func (u Upload) Submissions() (submissions []grader.Submission) {
	for _, s := range u.solutions {
		if s.Verdict != "" {
			s.Err = fs.ErrNotExist // so that nothing is run; Explain gives the reason
		} else if s.Note != "" {
			s.Remark = "etude " + s.Note + "."
		}
		submissions = append(submissions, s.Submission)
	}
	return submissions
}

// Explain adds to the report of the submissions why some had nothing to grade.
func (u Upload) Explain(graded *grader.Report) {
	solutions := map[string]handin.Solution{}
	for _, s := range u.solutions {
		solutions[s.Exercise.ID] = s
	}
	for i, result := range graded.Exercises {
		if s := solutions[result.ID]; s.Verdict != "" {
			graded.Exercises[i] = s.EmptyResult(s.Verdict, strings.Join(append([]string{s.Note}, u.refusals...), "; "))
		}
	}
}
