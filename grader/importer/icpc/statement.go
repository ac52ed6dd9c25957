package icpc

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/importer/draft"
	"example.com/etude/grader/importer/icpc/tex"
	"example.com/etude/grader/text"
)

var (
	statementName = text.Pattern(`^problem(?:\.([A-Za-z-]+))?\.(md|tex|pdf)$`)
	picture       = text.Pattern(`!\[[^\]]*\]\(([^)\s]+)`)
	sampleMark    = text.Pattern(`\{\{(nextsample|remainingsamples)\}\}`)
	texConstant   = text.Pattern(`\\constant\{([\w.]+)\}`)
)

// findStatement prefers one that can be made text, and then English.
func (p *problem) findStatement() (file, language string, err error) {
	var found []string
	for _, dir := range []string{"statement", "problem_statement", "."} {
		paths, err := draft.List(p.files, p.path(dir))
		if err != nil {
			return "", "", err
		}
		found = append(found, slices.DeleteFunc(paths, func(name string) bool { return !statementName().MatchString(path.Base(name)) })...)
	}
	if len(found) == 0 {
		return "", "", nil
	}
	languageOf := func(name string) string { return cmp.Or(statementName().FindStringSubmatch(path.Base(name))[1], "en") }
	cost := func(name string) (cost int) {
		if path.Ext(name) == ".pdf" {
			cost += 2
		}
		if !strings.HasPrefix(languageOf(name)+"-", "en-") {
			cost++
		}
		return cost
	}
	file = slices.MinFunc(found, func(a, b string) int { return cost(a) - cost(b) })
	for _, other := range found {
		if languageOf(other) != languageOf(file) {
			p.exercise.Omit(p.short(other), "an exercise has one statement")
		}
	}
	return file, languageOf(file), nil
}

func (p *problem) readStatement() error {
	e := p.exercise
	file, language, err := p.findStatement()
	if err != nil {
		return err
	}
	if names, ok := p.Name.(map[string]any); !ok {
		e.Title = describe(p.Name)
	} else if e.Title = cmp.Or(describe(names[language]), describe(names["en"])); e.Title == "" && len(names) > 0 {
		e.Title = describe(names[slices.Min(slices.Collect(maps.Keys(names)))])
	}
	switch path.Ext(file) {
	case "":
		e.Notes = append(e.Notes, "the package has no statement; write one in README.md")
	case ".pdf":
		e.Statement = "The statement is in [" + path.Base(file) + "](" + path.Base(file) + ")."
		e.Notes = append(e.Notes, "its statement is a PDF, which the watch screen cannot show; write it out in README.md")
		e.Files[path.Base(file)], err = draft.ReadBytes(p.files, file)
	default:
		err = p.convertStatement(file)
	}
	e.Title = cmp.Or(e.Title, p.domjudgeSetting("name"), p.name)
	e.Statement = strings.TrimSpace(sampleMark().ReplaceAllString(e.Statement, "")) + "\n"
	for i, c := range p.sample.allCases() {
		// These take the place of an input or an answer file that is not fit to be shown.
		shown := func(ending string) string {
			content, _ := draft.ReadOptional(p.files, c.stem+ending)
			return content
		}
		input, output := cmp.Or(shown(".in.statement"), c.input), cmp.Or(shown(".ans.statement"), shown(".out"), c.answer)
		e.Statement += fmt.Sprintf("\n## Sample %d\n\nInput:\n\n%s\nOutput:\n\n%s", i+1, sampleBlock(input), sampleBlock(output))
	}
	return err
}

// maxSample is how many bytes of a sample a statement shows.
const maxSample = 4000

func sampleBlock(content string) string { return tex.CodeBlock(text.Clip(content, maxSample)) }

func (p *problem) convertStatement(file string) error {
	e, dir := p.exercise, path.Dir(file)
	source, err := draft.ReadOptional(p.files, file)
	if err != nil {
		return err
	}
	if path.Ext(file) == ".md" {
		e.Statement = tex.ConvertFormulas(p.fillConstants(source))
	} else {
		document := tex.Convert(p.fillConstants(texConstant().ReplaceAllString(source, "{{$1}}")), func(name string) string {
			included, _ := draft.ReadOptional(p.files, path.Join(dir, name))
			return included
		})
		if e.Statement, e.Title = document.Markdown, cmp.Or(e.Title, document.Title); len(document.Unknown) > 0 {
			e.Notes = append(e.Notes, "read its README.md, as some of the TeX could not be converted: "+strings.Join(document.Unknown, ", "))
		}
	}
	for _, match := range picture().FindAllStringSubmatch(e.Statement, -1) {
		p.copyPicture(dir, match[1])
	}
	return nil
}

// copyPicture puts a picture beside the statement. TeX may name it without its ending.
func (p *problem) copyPicture(dir, written string) {
	for _, ending := range append([]string{""}, course.AttachmentEndings...) {
		name := path.Clean(written + ending)
		isPicture := slices.Contains(course.AttachmentEndings, strings.ToLower(path.Ext(name)))
		if content, err := draft.ReadBytes(p.files, path.Join(dir, name)); err == nil && isPicture && fs.ValidPath(name) {
			p.exercise.Files[name] = content
			p.exercise.Statement = strings.ReplaceAll(p.exercise.Statement, "]("+written+")", "]("+name+")")
			return
		}
	}
	if !strings.Contains(written, "://") {
		p.exercise.Omit(written, "the statement shows it, but it is no picture in %s", p.short(dir))
	}
}
