//go:build unix

package fetch

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestLinksInAZipStayInside(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("ETUDE_CACHE", filepath.Join(dir, "cache"))
	outside, name := filepath.Join(dir, "private"), filepath.Join(dir, "p.zip")
	file, err := os.Create(name)
	if err != nil || os.WriteFile(outside, []byte("secret"), 0o600) != nil {
		t.Fatal("cannot write the files")
	}
	writer := zip.NewWriter(file)
	for entry, content := range map[string]string{"a/1.in": "data", "b/1.in": "../a/1.in", "b/2.in": outside} {
		header := &zip.FileHeader{Name: entry}
		if entry[0] == 'b' {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		w, _ := writer.CreateHeader(header)
		_, _ = w.Write([]byte(content))
	}
	writer.Close()
	file.Close()
	folder, err := OpenFolder(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	if got, err := fs.ReadFile(folder, "b/1.in"); string(got) != "data" || folder.Name != "p" {
		t.Errorf("read %q from %q: %v", got, folder.Name, err)
	}
	if got, err := fs.ReadFile(folder, "b/2.in"); err == nil {
		t.Errorf("read %q from outside", got)
	}
}
