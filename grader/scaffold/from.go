package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/kind"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// readReference takes an existing solution as the reference. Unless the draft has a
// signature or is of another kind, that is read from it.
func (d *Draft) readReference() error {
	var language *lang.Language
	var endings []string
	for _, l := range languages.Full {
		if l.Authoring.Heads != nil {
			if endings = append(endings, l.Extension); strings.EqualFold(filepath.Ext(d.From), l.Extension) || course.IsNotebook(d.From) && l.Reading.CellCode != nil {
				language = l
			}
		}
	}
	if language == nil {
		return fmt.Errorf("--from %s: the name must end in %s", d.From, strings.Join(endings, " or "))
	}
	file, err := course.ReadSource(os.DirFS(filepath.Dir(d.From)), filepath.Base(d.From), language)
	if err != nil {
		return fmt.Errorf("--from: %w", err)
	}
	d.reference = course.File{Language: language.Name, Text: file.Text}
	if len(d.Languages) == 0 {
		d.Languages = []string{language.Name}
	} else if !slices.Contains(d.Languages, language.Name) {
		return fmt.Errorf("--from %s: it is in %s, which --lang leaves out", d.From, language.Title)
	}
	if d.Signature != "" || d.Kind != "" && !strings.EqualFold(d.Kind, kind.All[0].Name) {
		return nil
	}
	if d.Signature, d.Types, err = language.Authoring.Heads(file.Text); err != nil {
		return fmt.Errorf("--from %s: %w; for a whole program add --kind program", d.From, err)
	} else if _, err := value.ParseDeclarations(d.Signature, d.Types); err != nil {
		return fmt.Errorf("--from %s: %w\nThis is what was read. Change the file, or give it with --signature and --types:\n%s",
			d.From, err, text.Safe(strings.TrimSpace(d.Signature+"\n\n"+d.Types)))
	}
	return nil
}

// addReference writes the solution that --from names, and takes its further files from
// beside it. It returns the paths of those that are not there.
func (s *skeleton) addReference(l *lang.Language) (unwritten []string, err error) {
	for _, to := range s.addSolution("reference/"+s.ID, l, s.reference.Text, false)[1:] {
		switch file, err := course.ReadSource(os.DirFS(filepath.Dir(s.From)), path.Base(to), l); {
		case errors.Is(err, fs.ErrNotExist):
			unwritten = append(unwritten, to)
		case err != nil:
			return nil, fmt.Errorf("--from: %w", err)
		default:
			s.files[to] = file.Text
		}
	}
	return unwritten, nil
}

// startLanguages returns those of a course that starts with this draft, or none for all.
func (d *Draft) startLanguages() (names []string) {
	if len(d.Languages) > 0 || !value.IsPython(d.Signature) {
		return d.Languages
	}
	for _, l := range languages.Full {
		if l.PythonTypes {
			names = append(names, l.Name)
		}
	}
	return names
}
