package course

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/text"
)

// This file is what a solution gets beside its own files: given files, and installed packages.

// GivenIn returns the given files that code in a language gets: its own, and the data.
func (e *Exercise) GivenIn(language string) []File {
	return lists.Filter(e.GivenFiles, func(f File) bool { return f.Language == "" || f.Language == language })
}

// Supply adds the given files and the packages to a source in a language.
func (e *Exercise) Supply(source *lang.Source, language string) {
	source.Packages = e.Packages
	for _, file := range e.GivenIn(language) {
		source.Given = append(source.Given, lang.File{Name: strings.TrimPrefix(file.Path, e.Dir()+"/"), Text: file.Text})
	}
}

func (e *Exercise) loadGiven() error {
	if len(e.Given) > MaxFiles {
		return fmt.Errorf("%s: given: more than the limit of %s", e.SpecPath(), text.Count(MaxFiles, "file"))
	}
	room := int64(MaxData)
	for i, name := range e.Given {
		file, err := File{}, e.checkGivenName(name, e.Given[:i])
		if err == nil {
			file, err = e.readGiven(name, room)
		}
		if err != nil {
			return fmt.Errorf("%s: given: %q %w", e.SpecPath(), name, err)
		}
		e.GivenFiles, room = append(e.GivenFiles, file), room-int64(len(file.Text))
	}
	return nil
}

// A part of a path that means the same on every system. Windows drops a last dot or space, and
// takes HIDDEN~1 for another name.
var givenPart = text.Pattern(`^[\pL\pN]([\pL\pM\pN _.,()+-]{0,98}[\pL\pM\pN_)])?$`)

func (e *Exercise) checkGivenName(name string, earlier []string) error {
	parts, language := strings.Split(name, "/"), e.givenLanguage(name)
	isSame := func(other string) bool { return strings.EqualFold(other, name) }
	reserved := []string{"hidden", path.Dir(CheckerStem(true)), "exercise.toml", "README.md", PracticeFile}
	if language != "" { // the generator and the checker get it beside them
		reserved = append(reserved, "generate"+path.Ext(name), "check"+path.Ext(name))
	}
	switch {
	case slices.ContainsFunc(parts, func(part string) bool { return !givenPart().MatchString(part) }):
		return errors.New(`is not a path within the exercise's folder; write it as in "sales.csv" or "data/sales.csv"`)
	case slices.ContainsFunc(reserved, func(own string) bool { return strings.EqualFold(own, parts[0]) }):
		return fmt.Errorf("cannot be given, as %s is the course's own; put the file beside the stub, under another name", parts[0])
	case slices.ContainsFunc(earlier, isSame):
		return errors.New("is named twice")
	case language != "" && (!sourceName().MatchString(name) || testLanguage(name) != ""):
		return errors.New("is source code, so it must lie beside the stub, with a name of letters, digits and _ that is not a test file's")
	}
	for _, language := range e.Languages {
		for _, own := range e.FileNames(language) {
			if slices.ContainsFunc(Forms(e.Course.Lang(language), own), isSame) {
				return errors.New("is a file that the student writes; take it out of given")
			}
		}
	}
	return nil
}

// givenLanguage returns "" for data, which a given notebook is.
func (e *Exercise) givenLanguage(name string) string {
	if IsNotebook(name) {
		return ""
	}
	return e.Course.LanguageOf(name)
}

// readGiven keeps data byte for byte. It follows no link, which could lead to the answers.
func (e *Exercise) readGiven(name string, room int64) (file File, err error) {
	file = File{Path: e.Dir(), Language: e.givenLanguage(name)}
	var info fs.FileInfo
	for part := range strings.SplitSeq(name, "/") {
		file.Path += "/" + part
		switch info, err = fs.Lstat(e.Course.FS, file.Path); {
		case errors.Is(err, fs.ErrNotExist):
			return file, fmt.Errorf("is missing; put it in %s", e.Dir())
		case err != nil:
			return file, fmt.Errorf("cannot be read: %w", err)
		case !info.IsDir() && !info.Mode().IsRegular():
			return file, fmt.Errorf("cannot be given, as %s is a link; put a copy there", file.Path)
		}
	}
	if info.IsDir() {
		return file, errors.New("is a folder; name each file in it")
	} else if info.Size() > room {
		return file, fmt.Errorf("takes the given files past the limit of %s", text.Bytes(MaxData))
	}
	if file.Language != "" {
		file.Text, err = text.Read(e.Course.FS, file.Path, MaxSource)
	} else {
		var data []byte
		data, err = fs.ReadFile(e.Course.FS, file.Path)
		file.Text = string(data)
	}
	if err != nil {
		return file, fmt.Errorf("cannot be read: %w", err)
	}
	return file, nil
}

var packageName = text.Pattern(`^[A-Za-z0-9]([A-Za-z0-9._-]{0,98}[A-Za-z0-9])?$`)

func checkPackages(names []string) error {
	for _, name := range names {
		if !packageName().MatchString(name) {
			return fmt.Errorf(`packages: %q is no name of a package; give the name that it is installed by, with no version, as in "numpy"`, name)
		}
	}
	return nil
}

// choosePackages adds the course's packages to the spec's.
func (s *Spec) choosePackages(c *Course) error {
	err := checkPackages(s.Packages)
	s.Packages = lists.SortedSet(c.Packages, s.Packages)
	return err
}

// PackagesOf returns the packages that any of the exercises lists, or that their tests need.
func PackagesOf(exercises []*Exercise) (names []string) {
	for _, e := range exercises {
		names = append(names, e.Packages...)
		for _, language := range e.Languages {
			if needed := e.Course.Lang(language).Testing.Packages; needed != nil {
				names = slices.Concat(names, needed(e.TestsFor(language, false)), needed(e.TestsFor(language, true)))
			}
		}
	}
	return lists.SortedSet(names)
}
