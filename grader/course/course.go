// Package course loads and validates a course or a pack.
//
// Exercises load on first use, so that a large course opens at once. Every
// error names the file, the place in it and the cause.
package course

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/etude/grader/text"
)

// Format is the version of the course format that this etude reads and writes.
const Format = 1

// Fixed places.
const (
	ManifestPath = "exercises/course.toml"
	PackDir      = ".etude/course" // where a pack keeps its course
)

// Limits on a course.
const (
	MaxExercises = 5000
	MaxCases     = 1000       // in one exercise
	MaxSize      = 10_000_000 // given to a generator
	MaxSource    = 1 << 20    // bytes of a solution, a statement or other source
	MaxData      = 16 << 20   // bytes of a TOML file or an input file
)

// The languages that etude knows by itself.
const (
	Go     = "go"
	Python = "python"
)

// A Manifest is the content of course.toml.
type Manifest struct {
	Format    int                 `toml:"format"`
	Title     string              `toml:"title"`
	Languages []string            `toml:"languages"`
	Order     []string            `toml:"order,omitempty"`
	Seed      int64               `toml:"seed,omitzero"`
	Pack      bool                `toml:"pack,omitempty"` // it has practice cases in place of references and hidden tests
	Commands  map[string]Commands `toml:"language,omitempty"`
}

// Commands tell how to build and run programs in a further language.
type Commands struct {
	Extension string   `toml:"extension"`
	Build     string   `toml:"build,omitempty"`
	Run       string   `toml:"run"`
	Read      []string `toml:"read,omitempty"`      // folders beyond the system's that the commands need
	Processes bool     `toml:"processes,omitempty"` // the run command starts further processes
}

// A Course is a set of exercises. It is safe for concurrent use.
type Course struct {
	Manifest
	IDs []string // in teaching order
	FS  fs.FS
	Dir string // the folder on disk, if the course came from one

	exercises map[string]func() (*Exercise, error)
}

// Open loads the course or the pack in a folder.
func Open(dir string) (*Course, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	for _, root := range []string{dir, filepath.Join(dir, PackDir)} {
		if _, err := os.Stat(filepath.Join(root, ManifestPath)); err != nil {
			continue
		}
		c, err := Load(os.DirFS(root))
		if err == nil {
			c.Dir = root
		}
		return c, err
	}
	return nil, fmt.Errorf("%s is neither a course nor a pack: it has no %s", dir, ManifestPath)
}

// Load reads the manifest and the list of exercises.
func Load(files fs.FS) (*Course, error) {
	c := &Course{FS: files, exercises: map[string]func() (*Exercise, error){}}
	if err := ReadTOML(files, ManifestPath, &c.Manifest); err != nil {
		return nil, err
	}
	if err := c.checkManifest(); err != nil {
		return nil, fmt.Errorf("%s: %w", ManifestPath, err)
	}
	if err := c.findExercises(); err != nil {
		return nil, err
	}
	return c, nil
}

var extensionPattern = regexp.MustCompile(`^\.?[A-Za-z0-9+]+$`)

func (c *Course) checkManifest() error {
	switch {
	case c.Format == 0:
		return fmt.Errorf("format is missing; add format = %d", Format)
	case c.Format != Format:
		return fmt.Errorf("format: this etude reads format %d, not %d; install a newer etude", Format, c.Format)
	case strings.TrimSpace(c.Title) == "":
		return errors.New(`title is missing; add title = "..."`)
	case len(c.Languages) == 0:
		return errors.New(`languages is missing; add languages = ["go", "python"], or one of them`)
	}
	known, further := []string{Go, Python}, map[string]Commands{}
	for name, commands := range c.Commands {
		name = strings.ToLower(name)
		if slices.Contains(known, name) {
			return fmt.Errorf("language.%s: that language is already defined; remove the table", name)
		}
		if !extensionPattern.MatchString(commands.Extension) || commands.Run == "" {
			return fmt.Errorf(`language.%s: needs an extension, such as "c", and a run command`, name)
		}
		known, further[name] = append(known, name), commands
	}
	c.Commands = further
	return chooseEach(c.Languages, "languages", known)
}

var idPattern = regexp.MustCompile(`^[a-z0-9]+([-_][a-z0-9]+)*$`)

// CheckID reports whether id can name an exercise.
func CheckID(id string) error {
	if !idPattern.MatchString(id) || len(id) > 64 {
		return fmt.Errorf("%q is no exercise id; use up to 64 small letters, digits and hyphens, as in binary-search", id)
	}
	return nil
}

func (c *Course) findExercises() error {
	entries, err := fs.ReadDir(c.FS, "exercises")
	if err != nil {
		return err
	}
	var found []string
	for _, entry := range entries {
		id := entry.Name()
		if entry.Type().IsRegular() || isLitter(id) {
			continue
		}
		if err := CheckID(id); err != nil {
			return fmt.Errorf("exercises: the folder %w", err)
		}
		found = append(found, id)
		c.exercises[id] = sync.OnceValues(func() (*Exercise, error) { return c.load(id) })
	}
	if len(found) > MaxExercises {
		return fmt.Errorf("exercises: more than the limit of %s", text.Count(MaxExercises, "exercise"))
	}
	if err := chooseEach(c.Order, "order", found); err != nil {
		return fmt.Errorf("%s: %w", ManifestPath, err)
	}
	unordered := slices.DeleteFunc(found, func(id string) bool { return slices.Contains(c.Order, id) })
	c.IDs = slices.Concat(c.Order, unordered)
	return nil
}

// isLitter reports whether a name is of the kind that tools leave behind.
func isLitter(name string) bool { return name[0] == '.' || strings.HasPrefix(name, "__") }

// IDOf reads an exercise's id, also where a shell has completed its folder or its file.
func IDOf(typed string) string {
	typed = path.Clean(strings.ToLower(strings.ReplaceAll(strings.TrimSpace(typed), `\`, "/")))
	switch dir, extension := path.Dir(typed), path.Ext(typed); {
	case extension == "":
		return path.Base(typed)
	case dir == ".":
		return strings.ReplaceAll(strings.TrimSuffix(typed, extension), "_", "-")
	default:
		return path.Base(dir)
	}
}

// Exercise loads one exercise. A mistyped id gets a suggestion.
func (c *Course) Exercise(id string) (*Exercise, error) {
	load, ok := c.exercises[IDOf(id)]
	if !ok {
		return nil, fmt.Errorf("there is no exercise %q; %s", id, text.Suggest(id, c.IDs))
	}
	return load()
}

// Exercises loads the exercises named, each once, or all of them if none is.
// The error tells of every one that is broken.
func (c *Course) Exercises(ids ...string) ([]*Exercise, error) {
	if len(ids) == 0 {
		ids = c.IDs
	}
	var exercises []*Exercise
	var faults []error
	for _, id := range ids {
		exercise, err := c.Exercise(id)
		if err != nil {
			faults = append(faults, err)
		} else if !slices.Contains(exercises, exercise) {
			exercises = append(exercises, exercise)
		}
	}
	return exercises, errors.Join(faults...)
}

// Language returns the course's name for a language that the user chose, or ""
// if they chose none.
func (c *Course) Language(chosen string) (string, error) {
	language := strings.ToLower(chosen)
	if language != "" && !slices.Contains(c.Languages, language) {
		return "", fmt.Errorf("the course does not come in %q; %s", chosen, text.Suggest(chosen, c.Languages))
	}
	return language, nil
}

// Extension returns the ending, with its dot, of source files in a language.
func (c *Course) Extension(language string) string {
	switch language {
	case Go:
		return ".go"
	case Python:
		return ".py"
	}
	return "." + strings.TrimPrefix(c.Commands[language].Extension, ".")
}

// FileName returns the name of an exercise's solution file in a language.
func (c *Course) FileName(id, language string) string {
	return strings.ReplaceAll(id, "-", "_") + c.Extension(language)
}

// SolutionPath returns where a solution lies in a workspace, as its stub does
// in the course.
func (c *Course) SolutionPath(id, language string) string {
	return "exercises/" + id + "/" + c.FileName(id, language)
}
