// Package course loads and validates a course or a pack.
//
// Exercises load on first use, so that a large course opens at once. Every
// error names the file, the place in it and the cause.
package course

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/internal/parallel"
	"example.com/etude/grader/lang/languages"
	"example.com/etude/grader/text"
)

// Format is the version of the course format that this etude reads and writes.
const Format = 1

// Fixed places.
const (
	ManifestPath  = "exercises/course.toml"
	LicencePrefix = "exercises/LICENSE-" // of the terms on which imported exercises came
	PackDir       = ".etude/course"      // where a pack keeps its course
)

// Limits on a course.
const (
	MaxExercises = 5000
	MaxCases     = 1000       // in one exercise
	MaxSize      = 10_000_000 // given to a generator
	MaxSource    = 1 << 20    // bytes of a solution, a statement or other source
	MaxData      = 16 << 20   // bytes of a TOML file or an input file
)

// A Manifest is the content of course.toml.
type Manifest struct {
	Format    int                 `toml:"format"`
	Title     string              `toml:"title"`
	Languages []string            `toml:"languages"`
	Order     []string            `toml:"order,omitempty"`
	Packages  []string            `toml:"packages,omitempty"`
	Seed      int64               `toml:"seed,omitzero"`
	Pack      bool                `toml:"pack,omitempty"` // it has practice cases in place of references and hidden tests
	Commands  map[string]Commands `toml:"language,omitempty"`

	Assignments map[string]Assignment `toml:"assignment,omitempty"`
}

// A Course is a set of exercises. It is safe for concurrent use.
type Course struct {
	Manifest
	IDs []string // in teaching order
	FS  fs.FS
	Dir string // the folder on disk, if the course came from one
	// CopyOf is the zip or the bare repository on disk that Dir was copied from, if any.
	CopyOf string
	// LessonPaths has the chapters' pages, by LessonName.
	LessonPaths map[string]string

	kinds     []*Kind
	exercises map[string]func() (*Exercise, error)
}

// Is reports whether dir is the top folder of a course.
func Is(dir string) bool { return disk.Exists(dir, ManifestPath) }

// HasPack reports whether dir is the top folder of a pack.
func HasPack(dir string) bool { return disk.Exists(dir, PackDir, ManifestPath) }

// Open loads the course or the pack in a folder. The kinds are those of kind.All.
func Open(dir string, kinds []*Kind) (*Course, error) {
	dir, err := filepath.Abs(dir)
	switch {
	case err != nil:
		return nil, err
	case Is(dir):
	case HasPack(dir):
		dir = filepath.Join(dir, PackDir)
	default:
		return nil, fmt.Errorf("%s is neither a course nor a pack: it has no %s", dir, ManifestPath)
	}
	c, err := Load(os.DirFS(dir), kinds)
	if err == nil {
		c.Dir = dir
	}
	return c, err
}

// LoadFiles is Load for a course that is only in memory, by the paths of its files.
func LoadFiles(manifest Manifest, files map[string]string, kinds []*Kind) (*Course, error) {
	memory := fstest.MapFS{ManifestPath: {Data: []byte(TOML(manifest))}}
	for name, content := range files {
		memory[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return Load(memory, kinds)
}

// Load reads the manifest and the list of exercises.
func Load(files fs.FS, kinds []*Kind) (*Course, error) {
	c := &Course{FS: files, LessonPaths: map[string]string{}, kinds: kinds, exercises: map[string]func() (*Exercise, error){}}
	// The format comes first, since a newer one may have keys that this etude lacks.
	var version map[string]any
	if err := ReadTOML(files, ManifestPath, &version); err != nil {
		return nil, err
	}
	for key, format := range version {
		if format, ok := format.(int64); ok && format > Format && strings.EqualFold(key, "format") {
			return nil, fmt.Errorf("%s: format: this etude reads format %d, not %d; install a newer etude", ManifestPath, Format, format)
		}
	}
	if err := ReadTOML(files, ManifestPath, &c.Manifest); err != nil {
		return nil, err
	}
	if err := c.checkManifest(); err != nil {
		return nil, fmt.Errorf("%s: %w", ManifestPath, err)
	}
	if err := c.findExercises(); err != nil {
		return nil, err
	}
	if err := c.checkAssignments(); err != nil {
		return nil, fmt.Errorf("%s: %w", ManifestPath, err)
	}
	return c, nil
}

var extensionPattern = text.Pattern(`^\.?[A-Za-z0-9+]+$`)

func (c *Course) checkManifest() error {
	switch {
	case c.Format != Format:
		return fmt.Errorf("format is missing; add format = %d", Format)
	case strings.TrimSpace(c.Title) == "":
		return errors.New(`title is missing; add title = "..."`)
	case len(c.Languages) == 0:
		return fmt.Errorf(`languages is missing; add languages = ["%s"], or one of them`, strings.Join(languages.Standard.Names(), `", "`))
	}
	known, further := languages.All.Names(), map[string]Commands{}
	for name, commands := range c.Commands {
		name = strings.ToLower(name)
		if _, twice := further[name]; twice || languages.Standard.Has(name) {
			return fmt.Errorf("language.%s: that language is already defined; remove the table", name)
		}
		if !extensionPattern().MatchString(commands.Extension) || commands.Run == "" {
			return fmt.Errorf(`language.%s: needs an extension, such as "c", and a run command`, name)
		}
		if further[name] = commands; !slices.Contains(known, name) {
			known = append(known, name)
		}
	}
	c.Commands = further
	return cmp.Or(chooseEach(c.Languages, "languages", known), checkPackages(c.Packages))
}

var idPattern = text.Pattern(`^[a-z0-9]+([-_][a-z0-9]+)*$`)

// CheckID reports whether id can name an exercise.
func CheckID(id string) error {
	if !idPattern().MatchString(id) || len(id) > 64 {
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
		if c.noteLesson(id); entry.Type().IsRegular() || IsLitter(id) {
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
	c.IDs = lists.Distinct(c.Order, found)
	return nil
}

// Has reports whether the course has an exercise of exactly this id.
func (c *Course) Has(id string) bool { return c.exercises[id] != nil }

// IsKinOf reports whether two courses or packs may be editions of one course.
func (c *Course) IsKinOf(other *Course) bool {
	return c.Title == other.Title || slices.ContainsFunc(c.IDs, other.Has)
}

// IsLitter reports whether a name is of the kind that tools leave behind.
func IsLitter(name string) bool { return name[0] == '.' || strings.HasPrefix(name, "__") }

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
	exercises, faults := make([]*Exercise, len(ids)), make([]error, len(ids))
	_ = parallel.Each(context.Background(), len(ids), func(_ context.Context, i int) error {
		exercises[i], faults[i] = c.Exercise(ids[i])
		return nil // the faults are kept apart, so that all are told
	})
	return slices.DeleteFunc(lists.Distinct(exercises), func(e *Exercise) bool { return e == nil }), errors.Join(faults...)
}
