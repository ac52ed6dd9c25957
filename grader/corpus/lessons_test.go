package corpus

import (
	"slices"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/value"
)

// TestLessons requires that each chapter is in one piece and has a page, whose worked
// example gives in every language what the page says that it does.
func TestLessons(t *testing.T) {
	gradertest.Long(t)
	g := gradertest.BuiltIn(t)
	var chapters []string
	for _, e := range gradertest.Must(g.Course.Exercises())(t) {
		chapters = append(chapters, e.Chapter)
	}
	chapters = slices.Compact(chapters)
	if len(chapters) != len(g.Course.LessonPaths) {
		t.Fatalf("the chapters are %q, and the pages %q", chapters, g.Course.LessonPaths)
	}
	gradertest.Languages(t, func(t *testing.T, language string) {
		for _, chapter := range chapters {
			lesson := gradertest.Must(g.Course.Lesson(chapter))(t)
			if lesson == nil {
				t.Fatalf("%s has no page", chapter)
			}
			e := gradertest.Must(lesson.Example())(t)
			if e == nil || !slices.Contains(e.Languages, language) {
				t.Fatalf("%s has no example in %s", lesson.Path, language)
			}
			answer := gradertest.Must(g.Cases(t.Context(), e, language))(t)[0].Last().Want
			got := gradertest.Must(value.Decode(answer.Value, e.Signature.Output()))(t)
			sentence := "result is `" + strings.ToLower(value.WriteLiteral(got, e.Signature.Output())) + "`"
			if !strings.Contains(lesson.Text, sentence) {
				t.Errorf("%s does not say that the %s", lesson.Path, sentence)
			}
		}
	}, "java")
}
