package course

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/text"
)

// testFiles reads the test files in dir, and what lies in its testdata folder.
// Data files have no language, and stay byte for byte as they are.
func (e *Exercise) testFiles(dir string) ([]File, error) {
	if e.Kind.HasInputs() {
		return nil, nil
	}
	var files []File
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
		if file.Language = testLanguage(entry.Name()); file.Language == "" || entry.Name() == e.Course.FileName(e.ID, file.Language) {
			return nil
		}
		file.Text, err = text.Read(e.Course.FS, name, MaxSource)
		files = append(files, file)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: the folder is missing; put the hidden test files there", dir)
	}
	return files, err
}

// testLanguage returns the language whose test runner looks for such a name, or "".
func testLanguage(name string) string {
	for _, language := range languages.All {
		if language.IsTestFile(name) {
			return language.Name
		}
	}
	return ""
}

// TestsFor returns the test files that a solution in one language runs under,
// by their paths from the solution's folder.
func (e *Exercise) TestsFor(language string, hidden bool) map[string]string {
	files, dir := e.ShownTests, e.Dir()+"/"
	if hidden {
		files, dir = e.HiddenTests, dir+"hidden/"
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
