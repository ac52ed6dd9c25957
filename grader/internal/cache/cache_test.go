package cache

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"
)

func open(t *testing.T) *Cache {
	t.Setenv("ETUDE_CACHE", t.TempDir())
	c, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestTheCacheStaysBoundedAndKeepsWhatIsUsed(t *testing.T) {
	c := open(t)
	c.limit = 50_000
	long := time.Now().Add(-time.Hour)
	for i := range 1000 {
		c.Put(Key(i), strings.Repeat("x", 1000))
		if err := os.Chtimes(c.Path(Key(i)), long, long); err != nil {
			t.Fatal(err)
		}
		if !c.Has(Key(0)) {
			t.Fatalf("an entry in use went at write %d", i)
		}
	}
	if kept := len(newestFirst(c.Path(""))); kept > 150 {
		t.Errorf("%d entries are kept", kept)
	}
}

func TestATornEntryIsAMiss(t *testing.T) {
	c := open(t)
	var got []int
	if c.Put("key", []int{1, 2}); !c.Get("key", &got) || len(got) != 2 {
		t.Fatalf("got %v", got)
	}
	if err := os.Truncate(c.Path("key"), 3); err != nil || c.Get("key", &got) {
		t.Errorf("it was read all the same: %v", err)
	}
}

func TestProgramsDoNotPushOutResults(t *testing.T) {
	c := open(t)
	c.limit = 2 * large
	c.Put("result", 1)
	for i := range 8 {
		c.Put(Key(i), strings.Repeat("x", large))
	}
	if c.Trim(); !c.Has("result") || len(newestFirst(c.Path(""))) > 4 {
		t.Errorf("kept: %v", newestFirst(c.Path("")))
	}
}

func TestAnEntryUnderAnotherKeyIsAMiss(t *testing.T) {
	c := open(t)
	c.Put("one", 1)
	if err := os.Rename(c.Path("one"), c.Path("two")); err != nil || c.Get("two", new(int)) {
		t.Errorf("it was read all the same: %v", err)
	}
}

func TestDamageThatKeepsSizeAndTimeIsFound(t *testing.T) {
	c := open(t)
	f := c.Folder("tools")
	if err := f.Put("a/b", []byte("whole")); err != nil || !f.Has("a/b") || !c.Folder("tools").Has("a/b") {
		t.Fatalf("it was not stored: %v", err)
	}
	info, _ := os.Stat(f.path("a/b"))
	if err := errors.Join(os.WriteFile(f.path("a/b"), []byte("whale"), 0o644), os.Chtimes(f.path("a/b"), info.ModTime(), info.ModTime())); err != nil {
		t.Fatal(err)
	}
	if f.Recheck(); f.Has("a/b") || c.Folder("tools").Has("a/b") {
		t.Error("it counts as whole")
	}
}
