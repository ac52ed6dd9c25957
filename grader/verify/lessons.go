package verify

import (
	"context"
	"maps"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/authoring"
	"example.com/etude/grader/text"
)

// Lessons returns the findings on each page that is not sound: of the chapters of the
// exercises, or with no ids, of the whole course.
func Lessons(ctx context.Context, g *grader.Grader, ids []string, language string) (found []Findings) {
	c := g.Course
	if len(c.LessonPaths) == 0 {
		return nil
	}
	chapters, chosen := map[string]bool{}, map[string]bool{}
	for _, id := range c.IDs {
		if spec, _ := c.Spec(id); spec != nil { // a broken one has findings of its own
			name := course.LessonName(spec.Chapter)
			chapters[name], chosen[name] = true, chosen[name] || slices.Contains(ids, id)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.LessonPaths)) {
		f := Findings{ID: c.LessonPaths[name]}
		if len(ids) > 0 && !chosen[name] {
			continue
		} else if !chapters[name] {
			delete(chapters, "")
			f.problem("no exercise is in a chapter %q, so the page is never shown; %s", name, text.Suggest(name, slices.Sorted(maps.Keys(chapters))))
		} else if err := f.checkExample(ctx, g, name, language); err != nil {
			f.problem("%s", course.Explain(err))
		}
		if !f.Sound() {
			found = append(found, f)
		}
	}
	return found
}

// checkExample runs a page's worked example, in each language.
func (f *Findings) checkExample(ctx context.Context, g *grader.Grader, chapter, only string) error {
	lesson, err := g.Course.Lesson(chapter)
	if err != nil {
		return err
	}
	e, err := lesson.Example()
	if e == nil {
		return err
	}
	languages, _ := authoring.Installed(ctx, g, e, only) // the exercises tell of those that are not
	for _, language := range languages {
		if _, err := g.Cases(ctx, e, language); err != nil {
			return err
		}
	}
	if only == "" {
		return g.CheckAgreement(ctx, e, languages...)
	}
	return nil
}
