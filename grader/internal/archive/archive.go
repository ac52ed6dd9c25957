// Package archive reads zip files that other people made. Nothing is unpacked
// to disk, and no entry can yield more bytes than its header declares.
package archive

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"example.com/etude/grader/text"
)

// Limits on an archive that is opened whole.
const (
	MaxFiles = 200_000
	MaxBytes = 1 << 30 // unpacked
)

// Open returns the files of a zip, without an operating system's litter. It
// refuses the whole archive if Check does, or if any entry is a link.
func Open(r io.ReaderAt, size int64) (fs.FS, error) {
	files, err := List(r, size)
	if err == nil {
		err = Check(files)
	}
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(files, func(file *zip.File) bool { return !file.Mode().IsRegular() }); i >= 0 {
		return nil, fmt.Errorf("%s is a link; the zip must hold the file itself", files[i].Name)
	}
	return &zip.Reader{File: files}, nil
}

// List returns the entries that are neither folders nor litter, unchecked.
// Their names are UTF-8, with slashes.
func List(r io.ReaderAt, size int64) ([]*zip.File, error) {
	reader, err := zip.NewReader(r, size)
	if errors.Is(err, zip.ErrFormat) {
		return nil, errors.New("the zip is damaged, or is not a zip")
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // Check names the entry
		return nil, fmt.Errorf("the zip is damaged: %w", err)
	}
	var files []*zip.File
	for _, file := range reader.File {
		name := strings.ReplaceAll(decodeName(file.Name), `\`, "/")
		parts := slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool { return part == "." })
		file.Name = strings.Join(parts, "/")
		if file.Name != "" && !strings.HasSuffix(name, "/") && !file.Mode().IsDir() && !slices.ContainsFunc(parts, IsLitter) {
			files = append(files, file)
		}
	}
	return files, nil
}

// decodeName reads a name that is not UTF-8 in the format's own code page, where
// every byte is a character, so that different names stay different.
//
// In Big5, GBK and Shift-JIS a character's second byte can be that of a backslash.
// Such a byte becomes a character that separates nothing.
func decodeName(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	var decoded strings.Builder
	second, inWord := false, false
	for _, b := range []byte(name) {
		r := charmap.CodePage437.DecodeByte(b)
		if second && b == '\\' && (!inWord || strings.Contains(name, "/")) { // José\a.py has a true one
			r = '＼'
		}
		decoded.WriteRune(r)
		if b < utf8.RuneSelf {
			inWord = !second && unicode.IsLetter(r)
		} else if second {
			inWord = false
		}
		second = !second && b > utf8.RuneSelf
	}
	return decoded.String()
}

// Check refuses entries that lead out of their folder, have the same name, are
// encrypted, or together pass the limits.
func Check(files []*zip.File) error {
	if len(files) > MaxFiles {
		return fmt.Errorf("the zip holds more than the limit of %s", text.Count(MaxFiles, "file"))
	}
	const encrypted = 1 // the first of an entry's flags
	var total uint64
	seen := map[string]bool{}
	for _, file := range files {
		name := text.Clip(file.Name, 200)
		total += min(file.UncompressedSize64, MaxBytes+1)
		switch {
		case !fs.ValidPath(file.Name):
			return fmt.Errorf("the zip holds %s, which leads out of its folder", name)
		case seen[file.Name]:
			return fmt.Errorf("the zip holds %s twice", name)
		case file.Flags&encrypted != 0:
			return errors.New("the zip is locked with a password")
		case total > MaxBytes:
			return fmt.Errorf("the zip unpacks to more than the limit of %s", text.Bytes(MaxBytes))
		}
		seen[file.Name] = true
	}
	return nil
}

// IsLitter reports whether an operating system left the file or folder of this name.
func IsLitter(name string) bool {
	return strings.HasPrefix(name, "._") || slices.Contains([]string{"__macosx", ".ds_store", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

// IsZip reports whether a file is named as a zip.
func IsZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }
