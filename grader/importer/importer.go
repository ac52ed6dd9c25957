// Package importer is `etude import`. Each package below it reads one outside format
// into drafts; this one tries their solutions, sets their limits and writes them.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/importer/draft"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/internal/parallel"
	"example.com/etude/grader/scaffold"
)

// Options say what to import, and who hears of it.
type Options struct {
	Only     []string             // ids, or none for all
	Progress func(message string) // hears of one-time work that takes seconds; may be nil
	Status   func(line string)    // hears of each exercise in turn, and then of ""; may be nil
}

// An importer adds to one course.
type importer struct {
	course  *scaffold.Course
	grader  *grader.Grader
	staging *disk.Staging
}

// An outcome is what became of one entry.
type outcome struct {
	id       string
	err      error // why it was left out
	exercise *exercise
}

// Import adds the exercises at src to the course that dir lies in, or else starts a course in dir.
// The course changes only once all have been tried.
func Import(ctx context.Context, dir, src string, options Options) (Summary, error) {
	c, err := scaffold.OpenCourse(dir, nil)
	if err != nil {
		return Summary{}, err
	} else if c.Pack {
		return Summary{}, errors.New("this is a pack; import into the course that it was made from")
	}
	folder, err := fetch.OpenFolder(ctx, src)
	if err != nil {
		return Summary{}, err
	}
	defer folder.Close()
	entries, err := find(folder, ".", folder.Name, maxDepth)
	if err == nil && len(entries) == 0 {
		var zips []*fetch.Folder
		entries, zips, err = findInZips(ctx, folder)
		for _, zip := range zips {
			defer zip.Close()
		}
	}
	if err == nil {
		entries, err = chooseEntries(entries, options.Only)
	}
	if err != nil {
		return Summary{}, fmt.Errorf("%s: %w", folder.Place, err)
	}
	im := &importer{course: c}
	if others, _ := os.ReadDir(filepath.Join(c.Dir, "exercises")); c.IsNew && len(others) > 0 {
		return Summary{}, fmt.Errorf("%s has a folder named exercises, but is no course; import from an empty folder, which becomes the course", c.Dir)
	}
	if im.grader, err = grader.New(c.Course, grader.Options{Progress: options.Progress}); err != nil {
		return Summary{}, err
	}
	defer im.grader.Close()
	if im.staging, err = disk.NewStaging(c.Dir); err != nil {
		return Summary{}, err
	}
	defer im.staging.Close()
	im.nameApart(entries)
	outcomes, err := im.stageAll(ctx, entries, options.Status)
	if err == nil {
		err = im.commit(outcomes)
	}
	if err != nil {
		return Summary{}, err
	}
	return Summary{c.Started(), outcomes}, nil
}

// nameApart adds its language to the id of an exercise that has a namesake for another, as tracks share most of theirs.
func (im *importer) nameApart(entries []draft.Entry) {
	for i, entry := range entries {
		clashes := slices.ContainsFunc(entries[:i], func(earlier draft.Entry) bool { return earlier.ID == entry.ID && earlier.Language != entry.Language })
		if spec, err := im.course.Spec(entry.ID); err == nil {
			clashes = !slices.Contains(spec.Languages, entry.Language)
		}
		if clashes && entry.Language != "" {
			entries[i].ID += "-" + entry.Language
		}
	}
}

func (im *importer) stageAll(ctx context.Context, entries []draft.Entry, status func(string)) ([]outcome, error) {
	if status == nil {
		status = func(string) {}
	}
	defer status("")
	outcomes := make([]outcome, len(entries))
	var begun atomic.Int64
	return outcomes, parallel.Each(ctx, len(entries), func(ctx context.Context, i int) error {
		o := &outcomes[i]
		o.id = entries[i].ID
		switch o.err = cmp.Or(ctx.Err(), course.CheckID(o.id), im.checkFree(o.id)); {
		case o.err != nil:
		case slices.ContainsFunc(entries[:i], func(earlier draft.Entry) bool { return earlier.ID == o.id }):
			o.err = errors.New("an earlier exercise of this import has the same id")
		default:
			status(fmt.Sprintf("trying %s, %d of %d", o.id, begun.Add(1), len(entries)))
			o.exercise, o.err = im.prepare(ctx, entries[i])
		}
		if o.err != nil {
			return ctx.Err()
		}
		err := disk.CreateAll(im.staging.Dir, o.exercise.files())
		o.exercise.Files, o.exercise.Tables = nil, "" // a contest's data need not all be in memory
		return cmp.Or(ctx.Err(), err)
	})
}

var errTaken = errors.New("the course has an exercise or a reference of that id, and nothing is overwritten")

func (im *importer) checkFree(id string) error {
	if disk.Exists(im.course.Dir, "exercises", id) || disk.Exists(im.course.Dir, "reference", id) {
		return errTaken
	}
	return nil
}

// commit moves what is staged into the course.
func (im *importer) commit(outcomes []outcome) error {
	c := im.course
	var ids, names []string
	uses, licences := map[string]int{}, map[string]string{}
	for _, o := range outcomes {
		if o.err != nil {
			continue
		}
		ids = append(ids, o.id)
		for _, language := range o.exercise.Languages {
			if uses[language.Name]++; uses[language.Name] == 1 && (c.IsNew || !slices.Contains(c.Languages, language.Name)) {
				names = append(names, language.Name)
			}
		}
		maps.Copy(licences, o.exercise.licenceFile())
	}
	if len(ids) == 0 {
		return nil
	}
	// A workspace starts in the first language, so that should be the one with most exercises.
	if slices.SortStableFunc(names, func(a, b string) int { return uses[b] - uses[a] }); !c.IsNew {
		names = slices.Concat(c.Languages, names)
	}
	// The languages go first and the order last, so that the course loads at every moment.
	c.SetLanguages(names)
	if err := cmp.Or(c.Save(), disk.CreateAll(c.Dir, licences), os.MkdirAll(filepath.Join(c.Dir, "reference"), 0o777)); err != nil {
		return err
	}
	for _, id := range ids {
		for _, top := range []string{"reference", "exercises"} {
			if err := os.Rename(filepath.Join(im.staging.Dir, top, id), filepath.Join(c.Dir, top, id)); err != nil {
				return err
			}
		}
	}
	return c.Save(ids...)
}
