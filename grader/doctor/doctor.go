// Package doctor finds out, by trying, what etude can do on this machine.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/sandbox"
	"example.com/etude/grader/text"
	"example.com/etude/grader/workspace"
)

// Options say what is to be examined.
type Options struct {
	// Course is as for fetch.Open, and says that other people's code is to be
	// graded. Without it the course is the one around the current folder, that of
	// its workspace, or else the built-in one.
	Course   string
	Progress func(message string)
}

// A Finding is how one thing stands.
type Finding struct {
	Name, Text string
	Sound      bool
	Needed     bool // if it is not sound, the work at hand cannot be done
}

func finding(name, text string, err error, needed bool) Finding {
	if err != nil {
		text = err.Error()
	}
	return Finding{name, text, err == nil, needed}
}

// A Diagnosis is all that was found.
type Diagnosis struct {
	Setup       []Finding // the course, the toolchains and the cache
	Protections []sandbox.Protection
	// Refusal is why other people's code cannot be graded here, or nil.
	Refusal error

	forOthers bool
}

// Ready reports whether one's own solutions can be graded.
func (d Diagnosis) Ready() bool {
	return !slices.ContainsFunc(d.Setup, func(f Finding) bool { return f.Needed && !f.Sound })
}

// Passed reports whether what was asked about can be done.
func (d Diagnosis) Passed() bool { return d.Ready() && (!d.forOthers || d.Refusal == nil) }

// Examine changes nothing but the cache. What is amiss is in the diagnosis; an
// error is the context's, or says that the course named does not open.
func Examine(ctx context.Context, options Options) (Diagnosis, error) {
	d := Diagnosis{forOthers: options.Course != ""}
	c, needed, err := locate(ctx, options.Course)
	if err != nil && d.forOthers {
		return d, err
	}
	if err == nil {
		_, broken := c.Exercises()
		d.Setup = append(d.Setup, finding("course", c.Title+", "+cmp.Or(c.Dir, "built in"), broken, true))
	} else {
		d.Setup = append(d.Setup, finding("course", "", err, true))
		if c, err = fetch.Open(ctx, fetch.BuiltIn); err != nil {
			return d, err
		}
	}
	g, err := grader.New(c, grader.Options{Progress: options.Progress})
	if err != nil {
		d.Setup, d.Refusal = append(d.Setup, finding("folders", "", err, true)), errors.New("nothing could be tried")
		return d, nil
	}
	defer g.Close()
	d.Setup = append(d.Setup, toolchains(ctx, g, needed)...)
	used, err := examineCache(g.Runner.Cache.Dir)
	d.Setup = append(d.Setup, finding("cache", g.Runner.Cache.Dir+", "+text.Bytes(used), err, true))
	if err := d.probe(ctx, g); err != nil {
		d.Setup, d.Refusal = append(d.Setup, finding("sandbox", "", err, true)), errors.New("the sandbox does not work")
	}
	return d, ctx.Err()
}

// locate returns the course, and those of its languages that are in use here.
func locate(ctx context.Context, src string) (c *course.Course, needed []string, err error) {
	site, err := workspace.Find(".")
	switch {
	case src != "" || site.Course != "":
		if c, err = fetch.Open(ctx, cmp.Or(src, site.Course)); err == nil {
			needed = course.MainLanguages(c.Languages)
		}
	case err != nil:
	case site.Exists:
		var w *workspace.Workspace
		if w, err = workspace.Open(ctx, site.Dir); err == nil {
			c, needed = w.Course, []string{w.Language}
		}
	default:
		c, err = fetch.Open(ctx, fetch.BuiltIn)
	}
	return c, needed, err
}

// examineCache makes sure that the cache can be written, and returns its size.
func examineCache(dir string) (used int64, err error) {
	file, err := os.CreateTemp(dir, "doctor-")
	if err != nil {
		return 0, errors.New(dir + " cannot be written; set ETUDE_CACHE to a folder that can")
	}
	file.Close()
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				used += info.Size()
			}
		}
		return nil
	})
	return used, os.Remove(file.Name())
}

// probe tries the sandbox that other people's code would get or, where that one
// refuses to run at all, the one that the user's own gets.
func (d *Diagnosis) probe(ctx context.Context, own *grader.Grader) error {
	g, err := grader.New(own.Course, grader.Options{Untrusted: true})
	if err != nil {
		return err
	}
	defer g.Close()
	found, err := g.Protections(ctx)
	if d.Refusal = cmp.Or(err, grader.Refusal(found)); err != nil {
		g = own
		if found, err = g.Protections(ctx); err != nil {
			return err
		}
	}
	limits, err := g.Runner.Sandbox.ProbeLimits(ctx)
	d.Protections = append(found, limits...)
	return err
}
