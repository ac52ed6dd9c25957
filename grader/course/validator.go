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
	"example.com/etude/grader/value"
)

// ByValidator judges a program's output as contests in the ICPC package format do.
const ByValidator Comparison = "validator"

// A Validator is the table [validator] of exercise.toml. Without a run command it
// is the format's default one.
type Validator struct {
	Build string   `toml:"build,omitempty"`
	Run   string   `toml:"run,omitempty"`
	Flags []string `toml:"flags,omitempty"`
}

// Needs returns the languages whose toolchains the run command names, as {NAME}.
func (v Validator) Needs() (names []string) {
	for _, name := range languages.Full.Names() {
		if strings.Contains(v.Run, "{"+name+"}") {
			names = append(names, name)
		}
	}
	return names
}

// ValidatorLanguages returns those whose toolchains the validator needs: to run, and to be built.
func (e *Exercise) ValidatorLanguages() (needed []*lang.Language) {
	for _, language := range languages.All {
		isSource := func(f File) bool {
			return path.Ext(f.Path) == language.Extension || slices.Contains(language.OtherExtensions, path.Ext(f.Path))
		}
		if slices.Contains(e.Validator.Needs(), language.Name) || e.Validator.Build != "" && slices.ContainsFunc(e.ValidatorFiles, isSource) {
			needed = append(needed, language)
		}
	}
	return needed
}

// ValidatorDir returns where a validator's files lie in an exercise's folder.
func ValidatorDir(pack bool) string { return path.Dir(CheckerStem(pack)) + "/validator" }

func (e *Exercise) loadValidator() error {
	v, dir := e.Validator, e.Dir()+"/"+ValidatorDir(e.Course.Pack)
	switch {
	case e.Compare != ByValidator && (v.Build+v.Run != "" || len(v.Flags) > 0):
		return fmt.Errorf(`%s: validator: it would not be used; set compare = "validator", or remove the table`, e.SpecPath())
	case v.Run == "" && v.Build != "":
		return fmt.Errorf(`%s: validator.run is missing; add the command that starts what is built`, e.SpecPath())
	case v.Run == "":
		if _, err := value.ParseOutputRules(v.Flags); err != nil {
			return fmt.Errorf("%s: validator.flags: %w", e.SpecPath(), err)
		}
		return nil
	}
	err := fs.WalkDir(e.Course.FS, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name()[0] == '.' || path.Ext(name) == ".pyc" {
			return err
		}
		source, err := text.Read(e.Course.FS, name, MaxSource)
		e.ValidatorFiles = append(e.ValidatorFiles, File{Path: name, Text: source})
		return err
	})
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(e.ValidatorFiles) == 0 {
		return fmt.Errorf("%s: the validator is missing; put its source files there", dir)
	}
	return err
}

// ValidatorSources returns the validator's files, by their paths from its folder.
func (e *Exercise) ValidatorSources() map[string]string {
	sources := map[string]string{}
	for _, file := range e.ValidatorFiles {
		sources[strings.TrimPrefix(file.Path, e.Dir()+"/"+ValidatorDir(e.Course.Pack)+"/")] = file.Text
	}
	return sources
}
