package course

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/text"
)

// MaxFiles bounds the files of one solution, and the given files of one exercise.
const MaxFiles = 100

// A File is a source file of a course, or of a solution.
type File struct {
	Path     string // from the course's root
	Language string
	Text     string // of a notebook, its code

	Notebook string // as it was written, if the file is one
	Cells    []lang.Cell
	// Others are the further files of the stub, reference or attempt that starts at this one.
	Others []File
}

// Name returns the last element of the path.
func (f File) Name() string { return path.Base(f.Path) }

// Content returns what the file holds on disk.
func (f File) Content() string { return cmp.Or(f.Notebook, f.Text) }

// All returns the file, and then the others that go with it.
func (f File) All() []File {
	others := f.Others
	f.Others = nil
	return append([]File{f}, others...)
}

// Files are the versions of one source file, at most one for each language.
type Files []File

// In returns the file in the given language.
func (files Files) In(language string) (File, bool) {
	if i := slices.IndexFunc(files, func(f File) bool { return f.Language == language }); i >= 0 {
		return files[i], true
	}
	return File{}, false
}

// Prefer returns the file in the given language, or else the first.
func (files Files) Prefer(language string) File {
	if file, ok := files.In(language); ok {
		return file
	}
	return files[0]
}

// LanguageOf returns the language of a source file or a notebook by its name, or "".
func (c *Course) LanguageOf(name string) string {
	for _, language := range slices.Concat(c.Languages, languages.Full.Names()) {
		if l := c.Lang(language); path.Ext(name) == l.Extension || path.Ext(name) == NotebookExtension && l.Reading.CellCode != nil {
			return language
		}
	}
	return ""
}

// FileNames returns the names under which a solution's files are built, the entry first.
func (c *Course) FileNames(id string, spec *Spec, language string) (names []string) {
	for _, name := range spec.Files {
		if c.LanguageOf(name) == language {
			names = append(names, strings.TrimSuffix(name, path.Ext(name))+c.Extension(language))
		}
	}
	if names == nil {
		return []string{c.FileName(id, language)}
	}
	return names
}

// FileNames is that of the course, for this exercise.
func (e *Exercise) FileNames(language string) []string {
	return e.Course.FileNames(e.ID, &e.Spec, language)
}

// SourceFiles returns a solution's files as they are built: under the exercise's names,
// whatever they were handed in as.
func (e *Exercise) SourceFiles(files []File) (built []lang.File) {
	names := e.FileNames(files[0].Language)
	for i, file := range files {
		built = append(built, lang.File{Name: names[i], Text: file.Text, Cells: file.Cells})
	}
	return built
}

// StubFiles returns the files of the stub in a language, the entry first.
func (e *Exercise) StubFiles(language string) []File { return e.Stubs.Prefer(language).All() }

// StudentFiles returns, by their paths, all that a student gets of the exercise in a language.
func (e *Exercise) StudentFiles(language string) (map[string]string, error) {
	files := map[string]string{e.Dir() + "/README.md": e.Statement}
	for _, file := range slices.Concat(e.StubFiles(language), e.GivenIn(language)) {
		files[file.Path] = file.Content()
	}
	for name, content := range e.TestsFor(language, false) {
		files[e.Dir()+"/"+name] = content
	}
	e.addAttachments(files)
	return files, e.AddLesson(files)
}

// StubPaths returns where an exercise's stubs lie, the entry first, without reading them.
func (c *Course) StubPaths(id string, spec *Spec, language string) (paths []string) {
	for _, name := range c.FileNames(id, spec, language) {
		name = "exercises/" + id + "/" + name
		paths = append(paths, append(c.present(name, language), name)[0])
	}
	return paths
}

// present returns those forms of a source file that exist.
func (c *Course) present(name, language string) []string {
	return slices.DeleteFunc(Forms(c.Lang(language), name), func(form string) bool {
		_, err := fs.Stat(c.FS, form)
		return errors.Is(err, fs.ErrNotExist)
	})
}

var sourceName = text.Pattern(`^\pL[\pL\pN_-]{0,99}\.[A-Za-z0-9+]+$`)

func (s *Spec) checkFiles(c *Course) error {
	if len(s.Files) > MaxFiles {
		return fmt.Errorf("files: more than the limit of %s", text.Count(MaxFiles, "file"))
	}
	seen := map[string]bool{}
	for _, name := range s.Files {
		language := c.LanguageOf(name)
		same := strings.ToLower(strings.TrimSuffix(name, path.Ext(name))) + " " + language
		switch {
		case !sourceName().MatchString(name):
			return fmt.Errorf("files: %q is no name for a source file; use letters, digits and _, with no folder, as in %q", name, c.FileName("shape", s.Languages[0]))
		case !slices.Contains(s.Languages, language) && !c.Pack: // which may come in fewer languages
			return fmt.Errorf("files: %q is not a file in %s; list one that students only read under given", name, strings.Join(s.Languages, " or "))
		case testLanguage(name) != "":
			return fmt.Errorf("files: %q is named like a test file; choose another name", name)
		case seen[same]:
			return fmt.Errorf("files: %q is named twice", name)
		}
		seen[same] = true
	}
	return nil
}

// solutions reads the solutions that are in dir. A file that one of them lacks is
// taken from base, if that has the language.
func (e *Exercise) solutions(dir string, base Files) (found Files, err error) {
	for _, language := range e.Languages {
		var files []File
		names, lacking := e.FileNames(language), []string{}
		fallback, hasFallback := base.In(language)
		for i, name := range names {
			switch forms := e.Course.present(dir+"/"+name, language); len(forms) {
			case 0:
				if lacking = append(lacking, name); hasFallback {
					files = append(files, fallback.All()[i])
				}
			case 1:
				file, err := ReadSource(e.Course.FS, forms[0], e.Course.Lang(language))
				if err != nil {
					return nil, err
				}
				files = append(files, file)
			default:
				return nil, fmt.Errorf("%s: it stands for %s, which is there too; keep one of them", forms[1], name)
			}
		}
		if len(lacking) == len(names) {
			continue
		} else if len(files) < len(names) {
			return nil, fmt.Errorf("%s/%s: the file is missing; write it, or take it out of files in exercise.toml", dir, lacking[0])
		}
		entry := files[0]
		entry.Others = files[1:]
		found = append(found, entry)
	}
	return found, nil
}
