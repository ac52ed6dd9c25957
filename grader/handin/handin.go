// Package handin finds the students in a folder or a download, and each
// student's solution files. It reads nothing else, and follows no link.
package handin

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/text"
)

// MaxStudents limits a class.
const MaxStudents = 100_000

// The platforms whose downloads are known.
const (
	Canvas     = "canvas"
	Moodle     = "moodle"
	Gradescope = "gradescope"
)

// A Student is who handed something in. None of the texts holds a control character.
type Student struct {
	ID       string `json:"student"` // unique in the class
	Name     string `json:"name,omitempty"`
	Email    string `json:"email,omitempty"`
	Platform string `json:"platform,omitempty"`
	// Number is Canvas's user id, Moodle's participant id or Gradescope's student id.
	Number string `json:"number,omitempty"`
	Late   bool   `json:"late,omitempty"`
	// Team names the one hand-in that several students have made, where the download tells of that.
	Team string `json:"team,omitempty"`
}

// A Handin is what one student handed in, yet unread.
type Handin struct {
	Student
	items []item
}

// A Class is a folder or a download of hand-ins.
type Class struct {
	Handins []Handin // in the order of their ids
	Ignored []string // what lay beside them
	// Language, if set, is the only one accepted for the exercises that come in it.
	Language string

	course *course.Course
	owners map[string]string // exercise ids, by their plain form
	ids    []string          // the exercises whose specs are read for names
	names  func() specNames
	others []fs.FileInfo
	zip    *os.File
}

func newClass(c *course.Course, others ...string) *Class {
	class := &Class{course: c, ids: c.IDs, owners: map[string]string{}}
	class.names = sync.OnceValue(class.index)
	for _, other := range others {
		if info, err := os.Stat(other); err == nil {
			class.others = append(class.others, info)
		}
	}
	for _, id := range c.IDs {
		class.owners[Plain(id)] = id
	}
	return class
}

// Open lists the hand-ins in a folder or a zip, which the caller must close.
// The others are folders that may lie among them and are nobody's work.
func Open(location string, c *course.Course, others ...string) (*Class, error) {
	class := newClass(c, others...)
	info, err := os.Stat(location)
	if err != nil {
		return nil, err
	}
	top := item{mode: fs.ModeDir, disk: location}
	if info.Mode().IsRegular() {
		if class.zip, err = os.Open(location); err == nil {
			top, err = unzip(class.zip)
		}
	}
	if err == nil {
		err = class.enrol(top)
	}
	if err != nil {
		class.Close()
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	return class, nil
}

// Close closes the download.
func (c *Class) Close() {
	if c.zip != nil {
		c.zip.Close()
	}
}

func (c *Class) enrol(top item) error {
	items, err := c.visible(top)
	if err != nil {
		return err
	}
	if inner := c.unwrapped(items, 0); inner != nil {
		items = inner
	}
	if i := slices.IndexFunc(items, c.belongsInHandin); i >= 0 {
		return fmt.Errorf("it holds %s, as a course or one student's work does; name the folder that has a folder for each student", items[i].name)
	}
	claims, err := c.claims(items)
	if err != nil {
		return err
	}
	indexes := map[string]int{}
	for i, owners := range claims {
		if len(owners) == 0 && items[i].name != gradescopeIndex {
			c.Ignored = append(c.Ignored, text.Line(items[i].name))
		}
		for _, claim := range owners {
			student := claim.safe()
			if _, ok := indexes[student.ID]; !ok {
				indexes[student.ID], c.Handins = len(c.Handins), append(c.Handins, Handin{Student: student})
			}
			handin := &c.Handins[indexes[student.ID]]
			handin.items, handin.Late = append(handin.items, claim.item), handin.Late || student.Late
		}
	}
	slices.SortFunc(c.Handins, func(a, b Handin) int { return strings.Compare(a.ID, b.ID) })
	slices.Sort(c.Ignored)
	switch {
	case len(c.Handins) == 0:
		return fmt.Errorf("it holds no hand-in; it needs a folder or a zip for each student, or to be a download from Canvas, Moodle or Gradescope")
	case len(c.Handins) > MaxStudents:
		return fmt.Errorf("more than the limit of %s", text.Count(MaxStudents, "student"))
	}
	return nil
}

func (s Student) safe() Student {
	for _, field := range []*string{&s.ID, &s.Name, &s.Email, &s.Number, &s.Team} {
		*field = text.Line(*field)
	}
	return s
}

// visible lists what could be a hand-in.
func (c *Class) visible(folder item) ([]item, error) {
	items, err := folder.children()
	return slices.DeleteFunc(items, func(i item) bool {
		if i.name == "" || i.name == ".." {
			c.Ignored = append(c.Ignored, text.Line(i.entries[0].Name))
			return true
		}
		_, named := fromMoodle(i) // people with one name are often given "." for the other
		return i.name[0] == '.' && !named || c.isOther(i)
	}), err
}

// isOther reports whether an item is one of the folders that are nobody's work.
func (c *Class) isOther(i item) bool {
	if !i.mode.IsDir() {
		return false
	}
	info, err := os.Lstat(i.disk)
	return err == nil && slices.ContainsFunc(c.others, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
}

// unwrapped returns the hand-ins within a lone folder, or nil if that folder
// is itself the one hand-in of a small class.
func (c *Class) unwrapped(items []item, depth int) []item {
	holders := lists.Filter(items, func(i item) bool { return i.mode.IsDir() || i.isZip() })
	if len(holders) != 1 || !holders[0].mode.IsDir() || depth > MaxDepth || isDownload(items) {
		return nil
	}
	inner, _ := c.visible(holders[0]) // the student's row tells of an error
	if slices.ContainsFunc(inner, c.belongsInHandin) {
		return nil
	}
	if isDownload(inner) || c.repeatsASolution(inner) {
		return inner
	}
	return c.unwrapped(inner, depth+1)
}

// belongsInHandin reports whether an item has a name that belongs within a hand-in.
func (c *Class) belongsInHandin(i item) bool {
	return i.mode.IsDir() && i.name == "exercises" || i.mode.IsRegular() && c.owner(i.name) != ""
}

// repeatsASolution reports whether two of the items hold a source file of the
// same name, as the hand-ins of two students do.
func (c *Class) repeatsASolution(items []item) bool {
	holder := map[string]int{}
	for i := range items {
		w := c.list(items[i : i+1])
		w.close()
		for _, f := range w.files {
			if first, ok := holder[f.name]; ok && first != i {
				return true
			} else if c.language(f.name) != "" {
				holder[f.name] = i
			}
		}
	}
	return false
}

// byFolder takes each folder and zip for a student, or else each source file.
func (c *Class) byFolder(items []item) [][]claim {
	holds := func(i item) bool { return !i.mode.IsRegular() || i.isZip() }
	loose := !slices.ContainsFunc(items, holds)
	claims := make([][]claim, len(items))
	for n, i := range items {
		id := i.name
		if i.mode.IsRegular() {
			id = strings.TrimSuffix(id, path.Ext(id))
		}
		if holds(i) || isOtherArchive(i.name) || loose && c.language(i.name) != "" {
			claims[n] = []claim{{Student{ID: strings.TrimSuffix(id, ".tar")}, i}}
		}
	}
	return claims
}

func isOtherArchive(name string) bool {
	return slices.Contains([]string{".7z", ".gz", ".rar", ".tar", ".tgz", ".xz"}, strings.ToLower(path.Ext(name)))
}
