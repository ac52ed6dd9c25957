package course

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// An Attempt is a known solution, right or wrong, with the verdict it must get.
type Attempt struct {
	Name    string `toml:"name"`
	Verdict string `toml:"verdict"`
	Advice  string `toml:"advice"`
	Files   Files  `toml:"-"`
}

// Attempts loads the exercise's known attempts. Grading does not need them, so
// a broken one is not a fault of the exercise.
func (e *Exercise) Attempts() ([]Attempt, error) {
	var file struct {
		Attempts []Attempt `toml:"attempt"`
	}
	path := "reference/" + e.ID + "/attempts.toml"
	if err := ReadTOML(e.Course.FS, path, &file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for i := range file.Attempts {
		if err := e.loadAttempt(&file.Attempts[i], file.Attempts[:i]); err != nil {
			return nil, fmt.Errorf("%s: attempt %d (%q): %w", path, i+1, file.Attempts[i].Name, err)
		}
	}
	return file.Attempts, nil
}

func (e *Exercise) loadAttempt(a *Attempt, earlier []Attempt) (err error) {
	switch {
	case a.Name == "." || !fs.ValidPath(a.Name) || strings.ContainsAny(a.Name, `/\`):
		return errors.New("name: must be that of a folder beside this file")
	case slices.ContainsFunc(earlier, func(other Attempt) bool { return other.Name == a.Name }):
		return errors.New("name: already taken")
	case a.Verdict == "":
		return errors.New(`verdict is missing; add the one it must get, such as verdict = "wrong"`)
	}
	if err := choose(&a.Verdict, "verdict", "pass", "wrong", "slow", "crash", "memory", "output", "build", "rule", "todo"); err != nil {
		return err
	}
	dir := "reference/" + e.ID + "/" + a.Name
	if a.Files, err = e.solutions(dir, e.References); err == nil && len(a.Files) == 0 {
		return fmt.Errorf("it has no solution; write %s/%s", dir, e.FileNames(e.Languages[0])[0])
	}
	return err
}
