package handin

import (
	"archive/zip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/etude/grader/internal/archive"
)

// An item is a file, a folder or a link, on disk or in a zip.
type item struct {
	name string
	mode fs.FileMode // its type alone

	disk string

	entries []*zip.File // the file itself, or all that is below the folder
	prefix  int         // how much of their names leads up to the folder's content
}

func (i item) isZip() bool { return i.mode.IsRegular() && archive.IsZip(i.name) }

func (i item) open() (io.ReadCloser, error) {
	if i.disk != "" {
		return os.Open(i.disk)
	}
	return i.entries[0].Open()
}

// children lists a folder, without an operating system's litter.
func (i item) children() (items []item, err error) {
	if i.disk != "" {
		entries, err := os.ReadDir(i.disk)
		for _, entry := range entries {
			if !archive.IsLitter(entry.Name()) {
				items = append(items, item{name: entry.Name(), mode: entry.Type(), disk: filepath.Join(i.disk, entry.Name())})
			}
		}
		return items, err
	}
	folders := map[string]int{}
	for _, entry := range i.entries {
		name, _, below := strings.Cut(entry.Name[i.prefix:], "/")
		if !below {
			items = append(items, item{name: name, mode: entry.Mode().Type(), entries: []*zip.File{entry}})
			continue
		}
		if _, ok := folders[name]; !ok {
			folders[name] = len(items)
			items = append(items, item{name: name, mode: fs.ModeDir, prefix: i.prefix + len(name) + 1})
		}
		folder := &items[folders[name]]
		folder.entries = append(folder.entries, entry)
	}
	return items, nil
}

// unzip returns the content of an open zip as a folder.
func unzip(file *os.File) (item, error) {
	info, err := file.Stat()
	if err != nil {
		return item{}, err
	}
	entries, err := archive.List(file, info.Size())
	return item{mode: fs.ModeDir, entries: entries}, err
}
