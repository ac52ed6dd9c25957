package lrucache

import (
	"errors"
	"slices"
)

// A Cache keeps its keys in a slice, the latest last.
type Cache struct {
	limit  int
	order  []int
	values map[int]int
}

// NewCache returns an empty cache for up to limit keys.
func NewCache(limit int) *Cache {
	return &Cache{limit: limit, values: map[int]int{}}
}

func (c *Cache) use(key int) {
	if i := slices.Index(c.order, key); i >= 0 {
		c.order = slices.Delete(c.order, i, i+1)
	}
	c.order = append(c.order, key)
}

// Put stores a value, and forgets the first key if there are too many.
func (c *Cache) Put(key int, value int) {
	c.values[key] = value
	c.use(key)
	if len(c.order) > c.limit {
		delete(c.values, c.order[0])
		c.order = c.order[1:]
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
	return len(c.order)
}
