package handin

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
)

// FindAnywhere returns a submission for each exercise from one person's folder,
// searching all of it but the course. A language may be chosen.
func FindAnywhere(dir string, c *course.Course, exercises []*course.Exercise, language string) (submissions []grader.Submission) {
	class := newClass(c, c.Dir)
	class.Language = language
	solutions, refusals := class.Read(Handin{items: []item{{mode: fs.ModeDir, disk: dir}}}, exercises)
	for _, s := range solutions {
		submissions = append(submissions, s.forStudent(refusals))
	}
	return submissions
}

// FindInPlace is FindAnywhere that looks only where a workspace has its solutions.
func FindInPlace(dir string, c *course.Course, exercises []*course.Exercise, language string) (submissions []grader.Submission) {
	class := newClass(c)
	class.Language, class.ids = language, nil
	var files []file
	for _, e := range exercises {
		class.ids = append(class.ids, e.ID)
		for _, language := range e.Accepted(language) {
			for _, stub := range e.StubFiles(language) {
				for _, form := range course.Forms(c.Lang(language), stub.Path) {
					if f, ok := fileAt(dir, form); ok {
						files = append(files, f)
					}
				}
			}
		}
	}

	s := newSearch(class, exercises)
	s.inCourse = disk.Same(dir, c.Dir)
	for _, f := range files {
		id := path.Base(path.Dir(f.path))
		if claimants, _ := s.claimants(f.name); slices.Contains(claimants, id) {
			s.listed[id] = append(s.listed[id], f)
		} else {
			s.named[id] = append(s.named[id], f)
		}
	}
	for _, e := range exercises {
		solution := s.choose(e, s.candidates(e))
		if len(s.named[e.ID])+len(s.listed[e.ID]) == 0 {
			solution = solution.refused(grader.Missing, "there is no "+e.Dir()+"/"+s.expectedNames(e))
		}
		submissions = append(submissions, solution.forStudent(nil))
	}
	return submissions
}

// fileAt returns the file at a path below dir. A link on the way stands for the
// file, as it could lead to the reference.
func fileAt(dir, path string) (f file, found bool) {
	f = file{item{name: filepath.Base(path), disk: filepath.Join(dir, path)}, path}
	for part := range strings.SplitSeq(path, "/") {
		dir = filepath.Join(dir, part)
		switch info, err := os.Lstat(dir); {
		case err != nil:
			return f, !errors.Is(err, fs.ErrNotExist) // reading it tells of any other error
		case !info.IsDir():
			f.mode = info.Mode().Type()
			return f, dir == f.disk || !f.mode.IsRegular()
		}
	}
	return f, false
}

// forStudent puts the notes into the submission, for a report that has no other place for them.
func (s Solution) forStudent(refusals []string) grader.Submission {
	if refusal, ok := errors.AsType[grader.Ungradable](s.Err); ok {
		return s.refused(refusal.Verdict, strings.Join(slices.Insert(slices.Clone(refusals), 0, s.Note), "; ")).Submission
	} else if s.Note != "" {
		s.Remark = "etude " + s.Note + "."
	}
	return s.Submission
}
