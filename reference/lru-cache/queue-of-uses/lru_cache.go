package lrucache

import "errors"

// A Cache notes every use in a queue, and counts each key's notes there. So one
// call may be long, but all of them together are not.
type Cache struct {
	limit         int
	uses          []int
	notes, values map[int]int
}

// NewCache returns an empty cache for up to limit keys.
func NewCache(limit int) *Cache {
	return &Cache{limit: limit, notes: map[int]int{}, values: map[int]int{}}
}

func (c *Cache) use(key int) {
	c.uses = append(c.uses, key)
	c.notes[key]++
}

// Put stores a value, and drops old notes until a key has none left.
func (c *Cache) Put(key int, value int) {
	c.values[key] = value
	c.use(key)
	for len(c.values) > c.limit {
		oldest := c.uses[0]
		c.uses = c.uses[1:]
		if c.notes[oldest]--; c.notes[oldest] == 0 {
			delete(c.values, oldest)
		}
	}
}

// Get returns the value of a key.
func (c *Cache) Get(key int) (int, error) {
	value, ok := c.values[key]
	if !ok {
		return 0, errors.New("no such key")
	}
	c.use(key)
	return value, nil
}

// Size returns how many keys the cache holds.
func (c *Cache) Size() int {
	return len(c.values)
}
