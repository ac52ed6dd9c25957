package course

import (
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"

	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/text"
)

// The words that follow the fence of a lesson's code block.
const (
	ReplayBlock = "replay"  // it holds the call to replay
	ExampleMark = "example" // after a language: it holds the code to replay
)

// A Lesson is the page of a chapter.
type Lesson struct {
	Name string // its chapter's, as LessonName writes it
	Path string // from the course's root
	Text string

	course *Course
}

// LessonName returns a chapter's name as it stands in that of its page.
func LessonName(chapter string) string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(chapter), isGap), "-")
}

// LessonPath returns where a chapter's page belongs.
func LessonPath(chapter string) string { return "exercises/lesson-" + LessonName(chapter) + ".md" }

// noteLesson keeps the path of a file in exercises, if it is named like a page.
func (c *Course) noteLesson(file string) {
	name, isLesson := strings.CutPrefix(LessonName(strings.TrimSuffix(file, path.Ext(file))), "lesson-")
	if isLesson && strings.EqualFold(path.Ext(file), ".md") && !IsLitter(file) {
		c.LessonPaths[name] = "exercises/" + file
	}
}

// Lesson returns the page of a chapter, or nil if it has none.
func (c *Course) Lesson(chapter string) (*Lesson, error) {
	name := LessonName(chapter)
	if c.LessonPaths[name] == "" {
		return nil, nil
	}
	content, err := text.Read(c.FS, c.LessonPaths[name], MaxSource)
	if err != nil {
		return nil, err
	}
	return &Lesson{Name: name, Path: c.LessonPaths[name], Text: content, course: c}, nil
}

// FenceWords returns the words that follow a code block's fence, in small letters.
func FenceWords(node ast.Node, source []byte) []string {
	if block, ok := node.(*ast.CodeBlock); ok {
		return strings.Fields(strings.ToLower(block.Info.Value(source)))
	}
	return nil
}

// Example returns the page's worked example as an exercise that no course lists, whose
// references are the page's code. It is nil if there is none.
func (l *Lesson) Example() (*Exercise, error) {
	e, err := l.example()
	if err != nil {
		return nil, fmt.Errorf("%s: %s", l.Path, strings.ReplaceAll(err.Error(), specPath(ExampleMark), "the replay block"))
	}
	return e, nil
}

func (l *Lesson) example() (*Exercise, error) {
	source, files := []byte(l.Text), map[string]string{}
	manifest := Manifest{Format: Format, Title: l.course.Title, Packages: l.course.Packages}
	for node := range parser.New().Parse(source).Children() {
		var name string
		switch words := FenceWords(node, source); {
		case len(words) == 1 && words[0] == ReplayBlock:
			name = specPath(ExampleMark)
		case len(words) == 2 && words[1] == ExampleMark:
			if languages.Named(words[0]) == nil {
				return nil, fmt.Errorf("an example cannot be in %q; %s", words[0], text.Suggest(words[0], languages.Full.Names()))
			}
			manifest.Languages = append(manifest.Languages, words[0])
			name = l.course.SolutionPath(ExampleMark, words[0])
		default:
			continue
		}
		if _, taken := files[name]; taken {
			return nil, fmt.Errorf("two blocks are marked %q, and a page has one example", strings.Join(FenceWords(node, source), " "))
		}
		files[name] = node.(*ast.CodeBlock).Value.Str(source)
	}
	switch _, hasCall := files[specPath(ExampleMark)]; {
	case len(files) == 0:
		return nil, nil
	case !hasCall:
		return nil, errors.New("the example has no block marked replay, with its signature and call")
	case len(manifest.Languages) == 0:
		return nil, fmt.Errorf("there is no code to replay; mark its block as in ```%s %s", l.course.Languages[0], ExampleMark)
	}
	if err := addExampleFiles(files, manifest.Languages); err != nil {
		return nil, err
	}
	c, err := LoadFiles(manifest, files, l.course.kinds)
	if err != nil {
		return nil, err
	}
	return c.Exercise(ExampleMark)
}

// addExampleFiles makes a whole course of the blocks of a page.
func addExampleFiles(files map[string]string, names []string) error {
	var replay struct {
		Signature string `toml:"signature"`
		Types     string `toml:"types,omitempty"`
		View      string `toml:"view,omitempty"`
		Call      string `toml:"call"`
	}
	spec := specPath(ExampleMark)
	if err := decodeTOML(files[spec], spec, &replay); err != nil {
		return err
	} else if replay.Signature == "" || replay.Call == "" {
		return errors.New("the replay block needs a signature and a call")
	}
	dir := "exercises/" + ExampleMark
	for _, language := range names {
		name := languages.Named(language).FileName(ExampleMark)
		files["reference/"+ExampleMark+"/"+name] = files[dir+"/"+name]
	}
	type table = map[string]any
	cases := []table{{"call": replay.Call}}
	files[dir+"/README.md"] = ""
	files[spec] = TOML(table{"title": "Worked example", "signature": replay.Signature, "types": replay.Types, "view": replay.View, "example": cases})
	files[dir+"/hidden/tests.toml"] = TOML(table{"group": []table{{"name": "call", "points": 1, "case": cases}}})
	return nil
}

// AddLesson puts the page of the exercise's chapter, if there is one, among files to be written.
func (e *Exercise) AddLesson(files map[string]string) error {
	lesson, err := e.Course.Lesson(e.Chapter)
	if lesson != nil {
		files[LessonPath(e.Chapter)] = lesson.Text
	}
	return err
}
