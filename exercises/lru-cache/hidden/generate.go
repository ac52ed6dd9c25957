//go:build ignore

package hidden

import "math/rand/v2"

// Generate fills a cache, makes size calls in all on a few more keys than fit, and
// then asks a small cache for every key.
func Generate(size int, rng *rand.Rand) {
	limit := max(size/4, 1+rng.IntN(3))
	keys := limit + 1 + limit/2
	cache := NewCache(limit)
	for _, key := range rng.Perm(keys)[:min(limit, size)] {
		cache.Put(key, rng.IntN(100))
	}
	for range size - limit {
		switch choice := rng.IntN(10); {
		case choice < 5:
			cache.Put(rng.IntN(keys), rng.IntN(100))
		case choice < 9:
			cache.Get(rng.IntN(keys))
		default:
			cache.Size()
		}
	}
	if keys <= 10 {
		for key := range keys {
			cache.Get(key)
		}
	}
}
