package archive_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/etude/grader/internal/archive"
)

func open(t *testing.T, headers ...zip.FileHeader) (fs.FS, error) {
	t.Helper()
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, header := range headers {
		if _, err := writer.CreateRaw(&header); err != nil {
			t.Fatal(err)
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.Open(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
}

func TestNamesAreCleanedAndLitterDropped(t *testing.T) {
	var headers []zip.FileHeader
	for _, name := range []string{"./", "./a/b.go", `win\c.go`, "Ren\x82e.py", "__MACOSX/a/._b.go", "a/.DS_Store", "a/Thumbs.db"} {
		headers = append(headers, zip.FileHeader{Name: name})
	}
	files, err := open(t, headers...)
	if err != nil {
		t.Fatal(err)
	}
	if err := fstest.TestFS(files, "a/b.go", "win/c.go", "Renée.py"); err != nil {
		t.Error(err)
	}
	if found, _ := fs.Glob(files, "*/*"); len(found) != 2 {
		t.Errorf("litter is left in %q", found)
	}
}

func TestABackslashWithinACharacterSeparatesNothing(t *testing.T) {
	for name, depth := range map[string]int{
		"\xb3\x5c\xa5\x5c/a.py": 1, "\xb3\x5c\xa5\x5c\\a.py": 1, "hw\xa5\x5c/a.py": 1, "\x83\x5c.zip": 0, "\xa4\x41\xa5\x5c.zip": 0,
		"\xa4\xa4\\a.py": 1, "Jos\x82\\a.py": 1, "Ren\x82e\\src\\a.py": 2,
	} {
		files, err := open(t, zip.FileHeader{Name: name})
		if err != nil {
			t.Fatalf("%q: %v", name, err)
		}
		if found, _ := fs.Glob(files, strings.Repeat("*/", depth)+"*.*"); len(found) != 1 {
			t.Errorf("%q is not %d folders deep", name, depth)
		}
	}
}

func TestRefusals(t *testing.T) {
	link := zip.FileHeader{Name: "a.go"}
	link.SetMode(fs.ModeSymlink)
	for want, headers := range map[string][]zip.FileHeader{
		"../a.go, which leads out":      {{Name: "../a.go"}},
		"a/../../b.go, which leads out": {{Name: `a\..\..\b.go`}},
		"/a.go, which leads out":        {{Name: "/a.go"}},
		"a.go is a link":                {link},
		"a.go twice":                    {{Name: "a.go"}, {Name: "./a.go"}},
		"password":                      {{Name: "a.go", Flags: 1}},
		"limit of 1 GiB":                {{Name: "a", UncompressedSize64: 1 << 63}, {Name: "b", UncompressedSize64: 1 << 63}},
	} {
		if _, err := open(t, headers...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := archive.Open(strings.NewReader("PK"), 2); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a cut zip: %v", err)
	}
}
