package cache

import (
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
