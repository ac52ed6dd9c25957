package exercism

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/importer/draft"
	"example.com/etude/grader/text"
)

type fileLists struct{ Solution, Test, Example, Exemplar, Editor []string }

// A config is an exercise's .meta/config.json.
type config struct {
	Authors, Contributors []string
	Files                 fileLists
	Source                string
	SourceURL             string `json:"source_url"`
}

// timeFactor leaves room for a learner's plainer way, as an example is often a tuned one.
const timeFactor = 10

// A reader reads one exercise.
type reader struct {
	*track
	id, slug, dir string
	config        config
	exercise      *draft.Exercise
}

func (r *reader) read(title, chapter string) (*draft.Exercise, error) {
	if err := readJSON(r.files, r.configPath(), &r.config); err != nil {
		return nil, err
	}
	r.exercise = &draft.Exercise{Title: title, Chapter: chapter, Kind: "tests", Limits: course.DefaultLimits, TimeFactor: timeFactor}
	for _, step := range []func() error{r.readCode, r.readDocs, r.readCredit} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return r.exercise, nil
}

func (r *reader) configPath() string { return r.dir + "/.meta/config.json" }

func readRequired(files fs.FS, name string) (string, error) {
	content, err := text.Read(files, name, course.MaxSource)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s: the file is missing", name)
	}
	return content, err
}

// names returns an exercise's own list of files, or else the track's.
func (r *reader) names(own, patterns []string) (names []string) {
	if len(own) > 0 {
		return own
	}
	fill := strings.NewReplacer("%{kebab_slug}", r.slug, "%{snake_slug}", strings.ReplaceAll(r.slug, "-", "_"))
	for _, pattern := range patterns {
		if _, err := fs.Stat(r.files, path.Join(r.dir, fill.Replace(pattern))); err == nil {
			names = append(names, fill.Replace(pattern))
		}
	}
	return names
}

// readCode reads the stubs and the example. All else in the folder is a test or a helper,
// whether or not the exercise lists it, as that is how the track's own tests see it.
func (r *reader) readCode() (err error) {
	e, lists := r.exercise, r.config.Files
	stubNames := r.names(lists.Solution, r.Files.Solution)
	examples := r.names(slices.Concat(lists.Exemplar, lists.Example), slices.Concat(r.Files.Exemplar, r.Files.Example))
	if len(stubNames) == 0 || len(examples) == 0 {
		return fmt.Errorf("%s: files: it needs a solution, and an example or an exemplar", r.configPath())
	}
	if e.Files, err = draft.ReadTree(r.files, r.dir); err != nil {
		return err
	}
	stubs := map[string]string{}
	example := draft.Solution{Origin: path.Join(r.dir, examples[0]), Language: r.Slug, Files: map[string]string{}, Verdicts: []grader.Verdict{grader.Pass}}
	for i, name := range stubNames {
		stub, ok := e.Files[name]
		if !ok {
			return fmt.Errorf("%s: files.solution: there is no %s", r.configPath(), name)
		}
		stubs[name], example.Files[name] = r.language.markUnwritten(stub), stub
		if i < len(examples) {
			content, err := readRequired(r.files, path.Join(r.dir, examples[i]))
			if err != nil {
				return err
			}
			example.Files[name] = r.language.withHeaderOf(stub, content)
		}
	}
	maps.DeleteFunc(e.Files, func(name, _ string) bool {
		return slices.Contains(stubNames, name) || slices.Contains(examples, name) || slices.Contains(toolFiles, name)
	})
	e.Languages, e.Solutions = []draft.Language{{Name: r.Slug, Stubs: stubs}}, []draft.Solution{example}
	if !slices.Equal(stubNames, []string{r.language.FileName(r.id)}) {
		e.Keys += draft.ListKey("files", stubNames)
	}
	e.Keys += draft.ListKey("given", slices.DeleteFunc(slices.Sorted(maps.Keys(e.Files)), func(name string) bool {
		isOtherPackage := path.Dir(name) != "." && path.Ext(name) == r.language.Extension
		return r.language.Testing.IsTestFile(name) || name == "conftest.py" || strings.HasPrefix(name, "testdata/") || name[0] == '_' || isOtherPackage
	}))
	if len(r.tests()) == 0 && len(r.language.findTests(example.Files[stubNames[0]])) > 0 {
		return errors.New("the student is to write its tests, and it has none to grade those by")
	} else if len(r.tests()) == 0 {
		return fmt.Errorf("%s has no tests to grade a solution by", r.dir)
	}
	// Tests that parse the solution may ask for nothing but comments, which must then count as work.
	for _, content := range e.Files {
		e.Refactoring = e.Refactoring || strings.Contains(content, `"go/parser"`)
	}
	return nil
}

// toolFiles serve Exercism's own tools, or a language's where etude takes their place.
var toolFiles = []string{"go.mod", "go.sum", "pytest.ini", "README.md", "HELP.md", "HINTS.md"}

// tests returns the tests of all files, in their order.
func (r *reader) tests() (tests []test) {
	for _, name := range slices.Sorted(maps.Keys(r.exercise.Files)) {
		if r.language.Testing.IsTestFile(name) {
			tests = append(tests, r.language.findTests(r.exercise.Files[name])...)
		}
	}
	return tests
}

func (r *reader) readDocs() (err error) {
	docs := map[string]string{}
	for _, name := range []string{"introduction", "introduction.append", "instructions", "instructions.append", "hints"} {
		if docs[name], err = draft.ReadOptional(r.files, r.dir+"/.docs/"+name+".md"); err != nil {
			return err
		}
		docs[name] = leaveSite(docs[name])
	}
	if docs["instructions"] == "" {
		return fmt.Errorf("%s/.docs/instructions.md: the file is missing", r.dir)
	}
	e := r.exercise
	e.Statement = section("Introduction", docs["introduction"], docs["introduction.append"]) + section("Instructions", docs["instructions"], docs["instructions.append"])
	e.Hints = splitHints(docs["hints"])
	e.Groups = groupByTask(taskTitles(docs["instructions"]), r.tests())
	return nil
}

func (r *reader) readCredit() (err error) {
	credit := &r.exercise.Credit
	credit.Add("From", "Exercism's "+cmp.Or(r.Language, r.Slug)+" track")
	credit.Add("Authors", strings.Join(r.config.Authors, ", "))
	credit.Add("Contributors", strings.Join(r.config.Contributors, ", "))
	if source := r.config.Source; r.config.SourceURL != "" {
		credit.Add("Source", strings.TrimSpace(source+" <"+r.config.SourceURL+">"))
	} else {
		credit.Add("Source", source)
	}
	credit.Work = "exercism-" + r.Slug
	credit.Licence, _, err = draft.FindLicence(r.files, r.track.dir)
	return err
}
