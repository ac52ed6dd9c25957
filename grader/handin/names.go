package handin

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/etude/grader/course"
	"example.com/etude/grader/text"
)

// Plain drops what people and platforms change in a name without meaning to.
func Plain(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(name))
}

// split takes a file's name apart. An editor may have put .txt after its ending.
func split(name string) (stem, extension string) {
	name = strings.TrimSuffix(strings.ToLower(name), ".txt")
	return strings.TrimSuffix(name, path.Ext(name)), path.Ext(name)
}

// language returns the course's language that a file is written in, or "".
func (c *Class) language(name string) string {
	_, extension := split(name)
	found := ""
	for _, language := range c.course.Languages {
		l := c.course.Lang(language)
		if slices.Contains(l.OtherExtensions, path.Ext(strings.TrimSuffix(name, ".txt"))) { // case alone tells .C from .c
			return language
		}
		isOwn := strings.EqualFold(l.Extension, extension) || slices.Contains(l.OtherExtensions, extension)
		if found == "" && (isOwn || course.IsNotebook(extension) && l.Reading.CellCode != nil) {
			found = language
		}
	}
	return found
}

// What a second upload, a second download or a copy adds to a name.
var copyMark = text.Pattern(`(-\d+| ?\(\d+\)| \d+|( -)? copy( \d+)?)+$`)

// owner returns the exercise that a source file is named after, or "".
func (c *Class) owner(name string) string {
	if c.language(name) == "" {
		return ""
	}
	stem, _ := split(name)
	// Canvas makes part-1.py of a second part.py, while the file of part-1 is part_1.py.
	bare := c.owners[Plain(copyMark().ReplaceAllString(stem, ""))]
	if whole := c.owners[Plain(stem)]; bare == "" {
		return whole
	}
	return bare
}

// isCourseMaterial reports whether a file is a test, a given file or, in a clone of the whole
// course, a reference or a generator.
func (c *Class) isCourseMaterial(f file) bool {
	stem, _ := split(f.name)
	claimants, _ := c.claimants(f.name)
	if c.owner(f.name) == "" && claimants == nil && (strings.HasPrefix(stem, "test_") || strings.HasSuffix(stem, "_test") || c.isGiven(f.name)) {
		return true
	}
	parts := strings.Split(f.path, "/")
	for i := 1; i < len(parts)-1; i++ {
		if parts[i-1] == "reference" && c.owners[Plain(parts[i])] != "" || parts[i] == "hidden" && c.owners[Plain(parts[i-1])] != "" {
			return true
		}
	}
	return false
}
