package course

import (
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

// testFiles reads the test files in dir, their helpers, and what lies in its testdata folder.
// Data files have no language, and stay byte for byte as they are.
func (e *Exercise) testFiles(dir string) ([]File, error) {
	if e.Kind.HasInputs() {
		return nil, nil
	}
	var files []File
	var others []string
	total := int64(0)
	err := fs.WalkDir(e.Course.FS, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == dir {
			return err
		}
		isData := strings.HasPrefix(name+"/", dir+"/testdata/")
		file := File{Path: name}
		switch {
		case entry.IsDir() && !isData:
			return fs.SkipDir
		case entry.IsDir() || IsLitter(entry.Name()):
			return nil
		case isData:
			info, err := entry.Info()
			if err != nil {
				return err
			}
			if total += info.Size(); total > MaxData {
				return fmt.Errorf("%s/testdata: larger than the limit of %s", dir, text.Bytes(MaxData))
			}
			data, err := fs.ReadFile(e.Course.FS, name)
			file.Text = string(data)
			files = append(files, file)
			return err
		}
		isCode := slices.ContainsFunc(languages.Standard, func(l *lang.Language) bool { return l.Extension == path.Ext(name) })
		e.hasHiddenCode = e.hasHiddenCode || isCode && dir == e.TestsDir(true)
		if file.Language = testLanguage(entry.Name()); file.Language == "" || e.isSolutionFile(entry.Name(), file.Language) {
			others = append(others, name)
			return nil
		}
		file.Text, err = text.Read(e.Course.FS, name, MaxSource)
		files = append(files, file)
		return err
	})
	switch {
	case errors.Is(err, fs.ErrNotExist) && len(e.ShownTests) > 0:
		return nil, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: the folder is missing; put the hidden test files there", dir)
	case err != nil:
		return nil, err
	}
	return e.addTestHelpers(files, others)
}

// addTestHelpers adds those of the other files that the tests use. The rest stay out, since
// shown ones would go to the students.
func (e *Exercise) addTestHelpers(files []File, others []string) ([]File, error) {
	for i := 0; i < len(files); i++ {
		user := files[i]
		if user.Language == "" || e.Course.Lang(user.Language).Testing.Helpers == nil {
			continue
		}
		for _, name := range e.Course.Lang(user.Language).Testing.Helpers(user.Text) {
			at := slices.Index(others, path.Join(path.Dir(user.Path), name))
			if at < 0 || e.isSolutionFile(name, user.Language) {
				continue
			}
			source, err := text.Read(e.Course.FS, others[at], MaxSource)
			if err != nil {
				return nil, err
			}
			files = append(files, File{Path: others[at], Language: user.Language, Text: source})
			others = slices.Delete(others, at, at+1)
		}
	}
	return files, nil
}

// isSolutionFile reports whether a file is built with the solution: the student's own, or a given one.
func (e *Exercise) isSolutionFile(name, language string) bool {
	return slices.Contains(e.FileNames(language), name) || slices.Contains(e.Given, name)
}

// ShowsAllTests reports whether the tests beside the stub give the points, as none are hidden.
// Any code in the hidden folder is taken for tests, though it may be misnamed.
func (e *Exercise) ShowsAllTests(language string) bool {
	return !e.Kind.HasInputs() && !e.hasHiddenCode && slices.ContainsFunc(e.ShownTests, func(f File) bool { return f.Language == language })
}

// TestsDir returns the folder of the shown tests, or of the hidden ones.
func (e *Exercise) TestsDir(hidden bool) string {
	if hidden {
		return e.Dir() + "/hidden"
	}
	return e.Dir()
}

// testLanguage returns the language whose test runner looks for such a name, or "".
func testLanguage(name string) string {
	for _, language := range languages.Standard {
		if language.Testing.IsTestFile(name) {
			return language.Name
		}
	}
	return ""
}

// TestsFor returns the test files that a solution in one language runs under,
// by their paths from the solution's folder.
func (e *Exercise) TestsFor(language string, hidden bool) map[string]string {
	files, dir := e.ShownTests, e.TestsDir(hidden)+"/"
	if hidden {
		files = e.HiddenTests
	}
	tests, runnable := map[string]string{}, false
	for _, file := range files {
		if file.Language == language || file.Language == "" {
			tests[strings.TrimPrefix(file.Path, dir)] = file.Text
			runnable = runnable || file.Language != ""
		}
	}
	if !runnable {
		return nil
	}
	return tests
}
