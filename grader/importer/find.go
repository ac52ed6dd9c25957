package importer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"example.com/etude/grader/fetch"
	"example.com/etude/grader/importer/draft"
	"example.com/etude/grader/importer/exercism"
	"example.com/etude/grader/importer/icpc"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/text"
)

var formats = []draft.Format{exercism.Find, icpc.Find}

// maxDepth is how many folders deep a track or a package may lie.
const maxDepth = 4

func chooseEntries(entries []draft.Entry, only []string) ([]draft.Entry, error) {
	if len(entries) == 0 {
		return nil, errors.New("found neither an Exercism track (config.json beside a folder of exercises) nor an ICPC problem package (problem.yaml)")
	} else if len(only) == 0 {
		return entries, nil
	}
	var ids, asked []string
	for _, entry := range entries {
		ids = append(ids, entry.ID)
	}
	for _, id := range only {
		if asked = append(asked, draft.ID(id)); !slices.Contains(ids, draft.ID(id)) {
			return nil, fmt.Errorf("--only: there is no exercise %q; %s", id, text.Suggest(id, ids))
		}
	}
	return lists.Filter(entries, func(entry draft.Entry) bool { return slices.Contains(asked, entry.ID) }), nil
}

// find returns the exercises in a folder of a known format, or else those below it.
func find(files fs.FS, dir, name string, depth int) (entries []draft.Entry, err error) {
	for _, format := range formats {
		if entries, err := format(files, dir, name); err != nil || len(entries) > 0 {
			return entries, err
		}
	}
	paths, err := draft.List(files, dir)
	for _, below := range paths {
		if depth > 0 && draft.IsDir(files, below) {
			more, err := find(files, below, path.Base(below), depth-1)
			if err != nil {
				return nil, err
			}
			entries = append(entries, more...)
		}
	}
	return entries, err
}

// findInZips reads a folder with a zip for each problem, as contest systems export them.
// The caller closes the zips, even after an error.
func findInZips(ctx context.Context, folder *fetch.Folder) (entries []draft.Entry, zips []*fetch.Folder, err error) {
	names, err := draft.List(folder, ".")
	for _, name := range lists.Filter(names, fetch.IsArchive) {
		zip, err := folder.OpenArchive(ctx, name)
		if err != nil {
			return nil, zips, err
		}
		zips = append(zips, zip)
		more, err := find(zip, ".", zip.Name, maxDepth)
		if err != nil {
			return nil, zips, fmt.Errorf("%s: %w", name, err)
		}
		entries = append(entries, more...)
	}
	return entries, zips, err
}
