package memocache

import (
	"errors"
	"slices"
)

// A Cache makes room before every put when full, even for a key that is held.
type Cache struct {
	Limit  int // how many keys it may hold
	values map[string]int
	keys   []string // the longest unused first
}

// Put forgets a key if the cache is full, and stores value under key.
func (c *Cache) Put(key string, value int) {
	if c.values == nil {
		c.values = map[string]int{}
	}
	if len(c.keys) == c.Limit {
		delete(c.values, c.keys[0])
		c.keys = c.keys[1:]
	}
	c.values[key] = value
	c.use(key)
}

// Get returns the value of key, or an error if the cache does not hold it.
func (c *Cache) Get(key string) (int, error) {
	value, held := c.values[key]
	if !held {
		return 0, errors.New("the key is not in the cache")
	}
	c.use(key)
	return value, nil
}

// Len returns how many keys the cache holds.
func (c *Cache) Len() int {
	return len(c.values)
}

// use moves key to the end of the keys, or adds it there.
func (c *Cache) use(key string) {
	if i := slices.Index(c.keys, key); i >= 0 {
		c.keys = slices.Delete(c.keys, i, i+1)
	}
	c.keys = append(c.keys, key)
}
