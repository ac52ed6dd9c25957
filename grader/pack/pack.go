// Package pack is `etude pack`: it makes the edition of a course that students get.
package pack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/authoring"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/internal/parallel"
	"example.com/etude/grader/text"
)

// Options choose what a pack holds.
type Options struct {
	Language string   // only this one, if set
	Only     []string // ids, or none for the whole course
	EtudeURL string   // where its CI workflow clones etude from, unless the repository says otherwise
}

// Write writes the students' edition of a course to a folder or a zip. It returns
// what to tell the author.
func Write(ctx context.Context, g *grader.Grader, out string, options Options) (_ string, err error) {
	if options.Language, err = g.Course.Language(options.Language); err != nil {
		return "", err
	}
	exercises, notes, err := chooseExercises(g.Course, options)
	if err != nil {
		return "", err
	}
	target, err := newTarget(g.Course, out, options)
	if err != nil {
		return "", err
	}
	target.packages = course.PackagesOf(exercises)
	languages := make([][]string, len(exercises))
	for i, e := range exercises {
		var lacking []string
		languages[i], lacking = authoring.Installed(ctx, g, e, options.Language)
		for _, reason := range lacking {
			notes = lists.Distinct(notes, []string{"not packed in " + reason})
		}
	}
	packed, remarks, faults := make([]map[string]string, len(exercises)), make([][]string, len(exercises)), make([]error, len(exercises))
	_ = parallel.Each(ctx, len(exercises), func(ctx context.Context, i int) (err error) {
		if packed[i], remarks[i], err = packExercise(ctx, g, exercises[i], languages[i]); err != nil {
			faults[i] = errors.New(course.Explain(err))
		}
		return nil
	})
	if ctx.Err() != nil {
		return "", ctx.Err()
	} else if err := errors.Join(faults...); err != nil {
		return "", fmt.Errorf("no pack was written:\n%w", err)
	}
	manifest, err := toml.Marshal(packManifest(g.Course, exercises, slices.Concat(languages...)))
	if err != nil {
		return "", err
	}
	files := map[string]string{course.ManifestPath: string(manifest)}
	licences, _ := fs.Glob(g.Course.FS, course.LicencePrefix+"*") // the pattern is well formed
	for _, name := range licences {
		if files[name], err = text.Read(g.Course.FS, name, course.MaxSource); err != nil {
			return "", err
		}
	}
	for _, more := range packed {
		maps.Copy(files, more)
	}
	last, err := target.write(ctx, files)
	if err != nil {
		return "", err
	}
	told := fmt.Sprintf("Wrote %s to %s.\n", text.Count(len(exercises), "exercise"), out)
	for _, note := range slices.Concat(notes, slices.Concat(remarks...), last) {
		told += "  · " + note + "\n"
	}
	return text.Safe(told), nil
}

// chooseExercises returns those to pack, in the order of the course.
func chooseExercises(c *course.Course, options Options) (chosen []*course.Exercise, notes []string, err error) {
	ids, err := authoring.ChooseIDs(c, options.Only)
	if err != nil {
		return nil, nil, err
	}
	exercises, err := c.Exercises(lists.Shared(c.IDs, ids)...)
	if err != nil {
		return nil, nil, err
	}
	var lacking []string
	for _, e := range exercises {
		if len(authoring.Languages(e, options.Language)) == 0 {
			lacking = append(lacking, e.ID)
		} else {
			chosen = append(chosen, e)
		}
	}
	if len(lacking) == 0 {
		return chosen, nil, nil
	}
	fact := fmt.Sprintf("not offered in %s: %s", options.Language, strings.Join(lacking, ", "))
	if len(options.Only) > 0 || len(chosen) == 0 {
		return nil, nil, errors.New(fact)
	}
	return chosen, []string{"left out, as " + fact}, nil
}

// packManifest names each key that goes out, so that the seed does not.
func packManifest(c *course.Course, exercises []*course.Exercise, languages []string) course.Manifest {
	m := course.Manifest{Format: course.Format, Title: c.Title, Pack: true, Commands: map[string]course.Commands{}}
	for _, e := range exercises {
		m.Order = append(m.Order, e.ID)
	}
	m.Assignments = c.Only(m.Order...).Assignments
	m.Languages = lists.Shared(c.Languages, languages)
	for _, language := range m.Languages {
		if commands, ok := c.Commands[language]; ok {
			m.Commands[language] = commands
		}
	}
	return m
}

// packExercise lists each file that goes out. Nothing is copied just for lying
// in the exercise's folder.
func packExercise(ctx context.Context, g *grader.Grader, e *course.Exercise, languages []string) (files map[string]string, notes []string, err error) {
	practice, notes, err := makePractice(ctx, g, e, languages)
	if err != nil {
		return nil, nil, err
	}
	stored, err := json.Marshal(practice)
	if err != nil {
		return nil, nil, err
	}
	spec, err := e.SpecIn(languages)
	if err != nil {
		return nil, nil, err
	}
	dir := e.Dir() + "/"
	files = map[string]string{e.SpecPath(): string(spec), dir + course.PracticeFile: string(stored) + "\n"}
	for name, content := range e.ValidatorSources() {
		files[dir+course.ValidatorDir(true)+"/"+name] = content
	}
	if e.Validator.Run != "" {
		notes = append(notes, fmt.Sprintf("%s: students need the programs that build and run its validator", e.SpecPath()))
	}
	for _, file := range e.GivenFiles { // of every language, since the checker's may be another
		files[file.Path] = file.Text
	}
	for _, language := range languages {
		own, err := e.StudentFiles(language)
		if err != nil {
			return nil, nil, err
		}
		maps.Copy(files, own)
		if len(e.Checkers) == 0 {
			continue
		}
		checker := e.Checkers.Prefer(language)
		files[dir+course.HelperPath(course.CheckerStem(true), e.Course.Lang(checker.Language))] = checker.Text
		if checker.Language != language {
			notes = append(notes, fmt.Sprintf("%s: students who work in %s must also install %s to run this checker", checker.Path, language, checker.Language))
		}
	}
	return files, notes, nil
}
