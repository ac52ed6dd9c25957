// Package bundle makes the zip that staff upload to Gradescope, and readies the
// machine that it is unpacked on.
package bundle

import (
	"archive/zip"
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/cache"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/report"
	"example.com/etude/grader/text"
)

//go:embed gradescope
var scripts embed.FS

// mark starts the zip's comment, which goes on with a digest of its files.
const mark = "etude's Gradescope bundle"

// Options say what a bundle grades, and how.
type Options struct {
	Only       []string // exercise ids; all if empty
	Language   string   // the only one accepted; any if empty
	Seed       *int64
	AllowTests bool
	Visibility string   // Gradescope's word for when students see their results
	Packages   []string // for apt, such as the compiler of a further language
	Etude      string   // a Linux etude or its release archive; this program if empty
}

// Contents tell what a bundle grades.
type Contents struct {
	Graded, LeftOut []string
	Points          course.Points
}

// Gradescope writes an autograder. It holds the references and hidden tests.
func Gradescope(out string, c *course.Course, options Options) (_ Contents, err error) {
	if options.Language, err = c.Language(options.Language); err != nil {
		return Contents{}, err
	}
	exercises, contents, err := choose(c, options)
	if err = cmp.Or(err, checkTarget(out)); err != nil {
		return contents, err
	}
	etude, err := linuxEtude(options.Etude)
	if err != nil {
		return contents, err
	}
	settings, err := shellSettings(options, etude)
	if err != nil {
		return contents, err
	}
	files, err := courseFiles(c, exercises)
	if err != nil {
		return contents, err
	}
	files["etude"], files["settings"] = etude.content, []byte(settings)
	for _, name := range []string{"setup.sh", "run_autograder"} {
		script, _ := scripts.ReadFile("gradescope/" + name)
		script = bytes.Replace(script, []byte("# TOOLCHAINS"), []byte(toolchainSetup(c, exercises, options.Language)), 1)
		files[name] = []byte(text.Decode(script)) // a checkout on Windows may have CRLF
	}
	return contents, writeZip(out, files)
}

func choose(c *course.Course, options Options) ([]*course.Exercise, Contents, error) {
	var contents Contents
	if c.Pack {
		return nil, contents, errors.New("this is a pack, whose scores are only practice; bundle the course that it was made from")
	}
	exercises, leftOut, err := grader.Options{AllowTests: options.AllowTests}.Select(c, options.Only)
	if err = cmp.Or(err, report.CheckVisibility(options.Visibility)); err != nil {
		return nil, contents, err
	}
	for _, e := range exercises {
		if options.Language != "" && !slices.Contains(e.Languages, options.Language) {
			return nil, contents, fmt.Errorf("--lang: %s cannot be solved in %q; %s", e.ID, options.Language, text.Suggest(options.Language, e.Languages))
		}
		contents.Graded, contents.Points = append(contents.Graded, e.ID), contents.Points+e.Max()
	}
	// Those that are left out go in too, so that each student's results list them.
	contents.LeftOut = leftOut
	exercises, err = c.Exercises(options.Only...)
	return exercises, contents, err
}

// checkTarget lets a bundle replace only an earlier one that nobody has changed.
func checkTarget(out string) error {
	if info, err := os.Stat(out); errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return nil
	}
	if earlier, err := zip.OpenReader(out); err == nil {
		defer earlier.Close()
		sums := map[string]uint32{}
		for _, file := range earlier.File {
			sums[file.Name] = file.CRC32
		}
		if earlier.Comment == mark || earlier.Comment == comment(sums) {
			return nil
		} else if strings.HasPrefix(earlier.Comment, mark) {
			return fmt.Errorf("%s was changed after etude wrote it; move it, or name a new file", out)
		}
	}
	return fmt.Errorf("%s exists and is no bundle; name a new file, such as autograder.zip", out)
}

func comment(checksums map[string]uint32) string { return mark + " " + cache.Key(checksums) }

// courseFiles returns a course of only these exercises, by path in the zip.
func courseFiles(c *course.Course, exercises []*course.Exercise) (map[string][]byte, error) {
	files := map[string][]byte{}
	var ids []string
	for _, e := range exercises {
		ids = append(ids, e.ID)
		if err := cmp.Or(collect(files, c.FS, e.Dir()), collect(files, c.FS, "reference/"+e.ID)); err != nil {
			return nil, err
		}
	}
	var err error
	files["course/"+course.ManifestPath], err = toml.Marshal(c.Only(ids...))
	return files, err
}

// collect adds a file or a folder. It follows links, as loading a course does.
func collect(files map[string][]byte, from fs.FS, name string) error {
	if base := path.Base(name); base == ".git" || base == "__pycache__" || strings.HasPrefix(base, ".#") { // the last is an editor's lock
		return nil
	}
	info, err := fs.Stat(from, name)
	if err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		if info.Size() > course.MaxData {
			return fmt.Errorf("%s: larger than the limit of %s; move it out of the exercise", name, text.Bytes(course.MaxData))
		}
		files["course/"+name], err = fs.ReadFile(from, name)
	} else if info.IsDir() {
		var entries []fs.DirEntry
		entries, err = fs.ReadDir(from, name)
		for i := 0; i < len(entries) && err == nil; i++ {
			err = collect(files, from, name+"/"+entries[i].Name())
		}
	}
	return err
}

func writeZip(out string, files map[string][]byte) error {
	var packed bytes.Buffer
	archive, sums := zip.NewWriter(&packed), map[string]uint32{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		sums[name] = crc32.ChecksumIEEE(files[name])
		// A fixed time, so that one course gives one zip.
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o600)
		if name == "etude" || name == "setup.sh" || name == "run_autograder" {
			header.SetMode(0o755)
		}
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(files[name])
		}
		if err != nil {
			return err
		}
	}
	if err := cmp.Or(archive.SetComment(comment(sums)), archive.Close()); err != nil {
		return err
	}
	return disk.Write(out, 0o600, disk.Content(packed.Bytes())) // it holds the answers
}
