// Package exercism reads an Exercism track, as https://exercism.org/docs/building/tracks describes it.
package exercism

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/importer/draft"
)

// A track is the config.json at the top of one.
type track struct {
	Language  string
	Slug      string
	Files     fileLists // patterns, for exercises that have no lists of their own
	Exercises struct{ Concept, Practice []listing }

	files    fs.FS
	dir      string
	language language
}

// A listing is what a track says of one exercise.
type listing struct{ Slug, Name, Status string }

// Find is the draft.Format.
func Find(files fs.FS, dir, _ string) ([]draft.Entry, error) {
	t, config := &track{files: files, dir: dir}, path.Join(dir, "config.json")
	if _, err := fs.Stat(files, config); err != nil || !draft.IsDir(files, path.Join(dir, "exercises")) {
		return nil, nil
	}
	if err := readJSON(files, config, t); err != nil {
		return nil, err
	}
	var known bool
	if t.language, known = languages[t.Slug]; !known {
		return nil, fmt.Errorf(`%s: slug: the track is %q; etude imports the tracks "go" and "python"`, config, t.Slug)
	}
	var current, retired []draft.Entry
	for _, section := range []struct {
		folder, chapter string
		listings        []listing
	}{{"concept", "Concepts", t.Exercises.Concept}, {"practice", "Practice", t.Exercises.Practice}} {
		for _, l := range section.listings {
			// Exercism hides these from new students. They still work, so they come last.
			if chapter := map[string]string{"deprecated": "Deprecated", "wip": "Work in progress"}[l.Status]; chapter != "" {
				retired = append(retired, t.entry(l, section.folder, chapter))
			} else {
				current = append(current, t.entry(l, section.folder, section.chapter))
			}
		}
		folders, err := draft.List(files, path.Join(dir, "exercises", section.folder))
		if err != nil {
			return nil, err
		}
		for _, folder := range folders {
			if draft.IsDir(files, folder) && !slices.ContainsFunc(section.listings, func(l listing) bool { return l.Slug == path.Base(folder) }) {
				unlisted := func(string) (*draft.Exercise, error) { return nil, fmt.Errorf("%s does not list it", config) }
				retired = append(retired, draft.Entry{ID: draft.ID(path.Base(folder)), Language: t.Slug, Read: unlisted})
			}
		}
	}
	return append(current, retired...), nil
}

func (t *track) entry(l listing, folder, chapter string) draft.Entry {
	return draft.Entry{ID: draft.ID(l.Slug), Language: t.Slug, Read: func(id string) (*draft.Exercise, error) {
		r := reader{track: t, id: id, slug: l.Slug, dir: path.Join(t.dir, "exercises", folder, l.Slug)}
		return r.read(cmp.Or(l.Name, l.Slug), chapter)
	}}
}

// readJSON names the line of what it cannot read.
func readJSON(files fs.FS, name string, target any) error {
	content, err := readRequired(files, name)
	if err != nil {
		return err
	}
	source := []byte(content)
	line := func(offset int64) int { return 1 + bytes.Count(source[:min(int(offset), len(source))], []byte("\n")) }
	err = json.Unmarshal(source, target)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: %w", name, line(syntax.Offset), err)
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s:%d: %s cannot be a JSON %s", name, line(mismatch.Offset), cmp.Or(strings.ToLower(mismatch.Field), "the whole file"), mismatch.Value)
	}
	return err
}
