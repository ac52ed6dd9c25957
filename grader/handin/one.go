package handin

import (
	"io/fs"

	"example.com/etude/grader/course"
)

// One returns a class of one, whose hand-in is all of a folder but the course.
func One(dir string, c *course.Course) *Class {
	class := newClass(c, c.Dir)
	class.Handins = []Handin{{items: []item{{mode: fs.ModeDir, disk: dir}}}}
	return class
}
