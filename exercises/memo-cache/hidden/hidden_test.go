package memocache_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	memocache "example.com/etude/exercises/memo-cache"
)

func TestStoresNothingAtFirst(t *testing.T) {
	cache := &memocache.Cache{Limit: 3}
	wantLen(t, cache, 0)
	wantMissing(t, cache, "x")
	wantLen(t, cache, 0)
}

func TestStoresAnyKeyAndTheNewestValue(t *testing.T) {
	cache := &memocache.Cache{Limit: 5}
	cache.Put("", -4)
	cache.Put("x", 7)
	cache.Put("y", 8)
	cache.Put("x", 0)
	wantLen(t, cache, 3)
	wantValue(t, cache, "", -4)
	wantValue(t, cache, "x", 0)
	wantValue(t, cache, "y", 8)
	wantMissing(t, cache, "z")
}

func TestStoresApartFromOtherCaches(t *testing.T) {
	cache := &memocache.Cache{Limit: 3}
	cache.Put("x", 1)
	other := &memocache.Cache{Limit: 2}
	wantMissing(t, other, "x")
	other.Put("x", 2)
	wantValue(t, cache, "x", 1)
	wantValue(t, other, "x", 2)
}

func TestForgetsWithALimitOfOne(t *testing.T) {
	cache := &memocache.Cache{Limit: 1}
	cache.Put("x", 1)
	cache.Put("y", 2)
	wantMissing(t, cache, "x")
	wantValue(t, cache, "y", 2)
	cache.Put("x", 3)
	wantMissing(t, cache, "y")
	wantValue(t, cache, "x", 3)
	wantLen(t, cache, 1)
}

func TestForgetsTheLongestUnused(t *testing.T) {
	cache := &memocache.Cache{Limit: 3}
	cache.Put("x", 1)
	cache.Put("y", 2)
	cache.Put("z", 3)
	wantValue(t, cache, "y", 2)
	wantValue(t, cache, "y", 2)
	wantValue(t, cache, "x", 1)
	wantMissing(t, cache, "q")
	cache.Put("u", 4)
	wantMissing(t, cache, "z")
	cache.Put("v", 5)
	wantMissing(t, cache, "y")
	wantLen(t, cache, 3)
	wantValue(t, cache, "x", 1)
	wantValue(t, cache, "u", 4)
	wantValue(t, cache, "v", 5)
}

func TestForgetsAReplacedKeyLater(t *testing.T) {
	cache := &memocache.Cache{Limit: 3}
	cache.Put("x", 1)
	cache.Put("y", 2)
	cache.Put("z", 3)
	cache.Put("x", 1)
	cache.Put("u", 4)
	wantMissing(t, cache, "y")
	cache.Put("v", 5)
	wantMissing(t, cache, "z")
	wantValue(t, cache, "x", 1)
}

func TestForgetsNothingAfterAMiss(t *testing.T) {
	cache := &memocache.Cache{Limit: 2}
	wantMissing(t, cache, "q")
	cache.Put("x", 1)
	wantMissing(t, cache, "r")
	cache.Put("y", 2)
	wantValue(t, cache, "x", 1)
	wantValue(t, cache, "y", 2)
	cache.Put("z", 3)
	wantMissing(t, cache, "x")
	wantLen(t, cache, 2)
}

func TestForgetsNothingWhenReplacing(t *testing.T) {
	cache := &memocache.Cache{Limit: 3}
	cache.Put("x", 1)
	cache.Put("y", 2)
	cache.Put("z", 3)
	cache.Put("y", 4)
	cache.Put("z", 5)
	wantLen(t, cache, 3)
	wantValue(t, cache, "x", 1)
	wantValue(t, cache, "y", 4)
	wantValue(t, cache, "z", 5)
}

func TestForgetsOverManyCalls(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, limit := range []int{2, 5, 12} {
		cache, values := &memocache.Cache{Limit: limit}, map[string]int{}
		var held []string // the longest unused first
		use := func(key string) {
			held = append(slices.DeleteFunc(held, func(other string) bool { return other == key }), key)
			held = held[max(0, len(held)-limit):]
		}
		for range 400 {
			switch key := strconv.Itoa(rng.IntN(2 * limit)); {
			case rng.IntN(2) == 0:
				values[key] = rng.IntN(5) - 2
				cache.Put(key, values[key])
				use(key)
			case slices.Contains(held, key):
				wantValue(t, cache, key, values[key])
				use(key)
			default:
				wantMissing(t, cache, key)
			}
			wantLen(t, cache, len(held))
		}
	}
}

func wantValue(t *testing.T, cache *memocache.Cache, key string, want int) {
	t.Helper()
	if got, err := cache.Get(key); err != nil {
		t.Fatalf("Get(%q) returned the error %q, want %d", key, err, want)
	} else if got != want {
		t.Fatalf("Get(%q) = %d, want %d", key, got, want)
	}
}

func wantMissing(t *testing.T, cache *memocache.Cache, key string) {
	t.Helper()
	if got, err := cache.Get(key); err == nil {
		t.Fatalf("Get(%q) = %d, want an error", key, got)
	}
}

func wantLen(t *testing.T, cache *memocache.Cache, want int) {
	t.Helper()
	if got := cache.Len(); got != want {
		t.Fatalf("Len() = %d, want %d", got, want)
	}
}
