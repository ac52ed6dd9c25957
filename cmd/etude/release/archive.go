package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"io/fs"
	"path"
	"time"
)

// Times, modes and owners are fixed, so that one commit and one Go give the
// same archives on any machine.
var modified = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

func tarred(files fs.FS) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	err := eachFile(files, func(name string, content []byte) error {
		header := &tar.Header{Name: name, Size: int64(len(content)), Mode: 0o644, ModTime: modified}
		if path.Base(name) == "etude" {
			header.Mode = 0o755
		}
		err := archive.WriteHeader(header)
		if err == nil {
			_, err = archive.Write(content)
		}
		return err
	})
	err = cmp.Or(err, archive.Close(), compressor.Close())
	return packed.Bytes(), err
}

func zipped(files fs.FS) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	err := eachFile(files, func(name string, content []byte) error {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
		if err == nil {
			_, err = entry.Write(content)
		}
		return err
	})
	err = cmp.Or(err, archive.Close())
	return packed.Bytes(), err
}

func eachFile(files fs.FS, add func(name string, content []byte) error) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return add(name, content)
	})
}
