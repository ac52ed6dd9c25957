package memocache

import "testing"

func TestPutThenGet(t *testing.T) {
	cache := &Cache{Limit: 2}
	cache.Put("a", 1)
	cache.Put("b", 0)
	wantValue(t, cache, "a", 1)
	wantValue(t, cache, "b", 0)
	wantMissing(t, cache, "c")
	wantLen(t, cache, 2)
}

func TestGetCountsAsAUse(t *testing.T) {
	cache := &Cache{Limit: 2}
	cache.Put("a", 1)
	cache.Put("b", 2)
	wantValue(t, cache, "a", 1)
	cache.Put("c", 3)
	wantMissing(t, cache, "b")
	wantValue(t, cache, "a", 1)
}

func TestPutCountsAsAUse(t *testing.T) {
	cache := &Cache{Limit: 2}
	cache.Put("a", 1)
	cache.Put("b", 2)
	cache.Put("a", 3)
	cache.Put("c", 4)
	wantMissing(t, cache, "b")
	wantValue(t, cache, "a", 3)
}

func TestReplacingNeedsNoRoom(t *testing.T) {
	cache := &Cache{Limit: 2}
	cache.Put("a", 1)
	cache.Put("b", 2)
	cache.Put("b", 3)
	wantLen(t, cache, 2)
	wantValue(t, cache, "a", 1)
}

func wantValue(t *testing.T, cache *Cache, key string, want int) {
	t.Helper()
	if got, err := cache.Get(key); err != nil {
		t.Fatalf("Get(%q) returned the error %q, want %d", key, err, want)
	} else if got != want {
		t.Fatalf("Get(%q) = %d, want %d", key, got, want)
	}
}

func wantMissing(t *testing.T, cache *Cache, key string) {
	t.Helper()
	if got, err := cache.Get(key); err == nil {
		t.Fatalf("Get(%q) = %d, want an error", key, got)
	}
}

func wantLen(t *testing.T, cache *Cache, want int) {
	t.Helper()
	if got := cache.Len(); got != want {
		t.Fatalf("Len() = %d, want %d", got, want)
	}
}
