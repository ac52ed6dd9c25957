// Package fetch opens a course or a pack wherever it is: in a folder, a zip, a
// git repository, or etude itself.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/etude"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/kind"
)

// BuiltIn names the course inside etude.
const BuiltIn = "builtin"

// An Origin is what it takes to open a course again.
type Origin struct {
	// Place is BuiltIn, a path, or a git URL without its password.
	Place string `toml:"course,omitempty"`
	// Revision names the copy in the cache of a zip or a git repository.
	Revision string `toml:"revision,omitempty"`
}

// Open opens the newest version of a course or a pack. A git URL may end in
// #NAME to choose a branch or a tag.
func Open(ctx context.Context, src string) (*course.Course, error) {
	c, _, err := Locate(ctx, src)
	return c, err
}

// Locate is Open, and also tells how to find the course again.
func Locate(ctx context.Context, src string) (c *course.Course, origin Origin, err error) {
	if strings.EqualFold(src, BuiltIn) {
		c, err = course.Load(etude.Course, kind.All)
		return c, Origin{Place: BuiltIn}, err
	}
	if IsURL(src) {
		origin.Place = withoutPassword(src)
		origin.Revision, err = clone(ctx, src)
	} else {
		origin, err = local(ctx, src)
	}
	if err != nil {
		return nil, origin, err
	}
	if origin.Revision == "" {
		c, err = course.Open(origin.Place, kind.All)
	} else {
		c, err = openCopy(origin, true)
	}
	return c, origin, err
}

// local copies what is at a path into the cache, unless it is a plain folder.
func local(ctx context.Context, path string) (origin Origin, err error) {
	if origin.Place, err = filepath.Abs(path); err != nil {
		return origin, err
	}
	info, err := os.Stat(origin.Place)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = fmt.Errorf("there is no %s; a course is a folder, a zip, a git URL or %q", origin.Place, BuiltIn)
	case err != nil:
	case info.Mode().IsRegular():
		origin.Revision, err = unzip(origin.Place)
	case !holdsCourse(origin.Place) && isBareRepository(origin.Place):
		origin.Revision, err = clone(ctx, origin.Place)
	}
	return origin, err
}

// Reopen opens the version of a course that Locate gave before, or the newest
// if the cache has lost or damaged it. A relative path starts from base.
func Reopen(ctx context.Context, origin Origin, base string) (*course.Course, Origin, error) {
	if c, err := openCopy(origin, false); err == nil {
		return c, origin, nil
	}
	return Locate(ctx, origin.From(base))
}

// From returns the place as Open takes it. A relative path starts from base.
func (o Origin) From(base string) string {
	if o.Place == BuiltIn || IsURL(o.Place) || filepath.IsAbs(o.Place) {
		return o.Place
	}
	return filepath.Join(base, filepath.FromSlash(o.Place))
}

// IsURL reports whether src has a scheme, or the form user@host:path.
func IsURL(src string) bool {
	head, tail, colon := strings.Cut(src, ":")
	return colon && !strings.ContainsAny(head, `/\`) && (len(head) > 1 && strings.HasPrefix(tail, "//") || strings.Contains(head, "@"))
}

func holdsCourse(dir string) bool { return course.Is(dir) || course.HasPack(dir) }

func isBareRepository(dir string) bool {
	return disk.Exists(dir, "HEAD") && disk.Exists(dir, "objects")
}
