package watch

import (
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/yuin/goldmark/v2/ast"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/text"
)

// Lesson lays out a chapter's page for plain output.
func Lesson(lesson *course.Lesson, language string) string {
	return strings.Join(lessonLines(lesson, language, "To watch it run: `etude show --lesson "+lesson.Name+"`", statementWidth), "\n") + "\n"
}

// lessonLines lays out a page with the code of one language, and with a sentence in
// place of its replay block.
func lessonLines(lesson *course.Lesson, language, howToReplay string, width int) (lines []string) {
	source := markdown(lesson.Text)
	blocks := slices.Collect(source.parse().Children())
	fence := func(node ast.Node) string { return append(course.FenceWords(node, source), "")[0] }
	hasLanguage := slices.ContainsFunc(blocks, func(node ast.Node) bool { return fence(node) == language })
	for _, node := range blocks {
		var block []string
		switch word := fence(node); {
		case word == course.ReplayBlock:
			block = wrap(paint(text.Safe(howToReplay), color.FgGreen), width)
		case word == language || !hasLanguage || !languages.Full.Has(word):
			block = source.block(node, width)
		}
		if len(lines) > 0 && len(block) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, block...)
	}
	return lines
}

// loadLesson reads the page of the chapter in view. One that cannot be read stops nothing.
func (s *session) loadLesson() {
	var err error
	s.lesson, err = s.workspace.Course.Lesson(s.exercise.Chapter)
	s.warn(err)
}

// lessonDue returns the page to read before an exercise, or nil. That is so while
// the first exercise of a chapter is not begun.
func (s state) lessonDue(id string) *course.Lesson {
	c := s.workspace.Course
	e, err := c.Exercise(id)
	if err != nil {
		return nil
	}
	lesson, _ := c.Lesson(e.Chapter) // loadLesson tells of an error
	if lesson == nil || !s.workspace.Read(e).IsStub() {
		return nil
	}
	for _, earlier := range slices.Backward(c.IDs[:slices.Index(c.IDs, id)]) {
		if spec, err := c.Spec(earlier); err == nil && course.LessonName(spec.Chapter) == lesson.Name {
			return nil
		}
	}
	return lesson
}
