package lrucache

import (
	"container/list"
	"errors"
)

// A Cache keeps its entries in the order of their use, the latest last.
type Cache struct {
	limit  int
	order  list.List
	places map[int]*list.Element
}

type entry struct{ key, value int }

// NewCache returns an empty cache for up to limit keys.
func NewCache(limit int) *Cache {
	return &Cache{limit: limit, places: map[int]*list.Element{}}
}

// Put stores a value, and forgets the first entry if there are too many.
func (c *Cache) Put(key int, value int) {
	if place, ok := c.places[key]; ok {
		place.Value = entry{key, value}
		c.order.MoveToBack(place)
		return
	}
	c.places[key] = c.order.PushBack(entry{key, value})
	if len(c.places) > c.limit {
		oldest := c.order.Remove(c.order.Front()).(entry)
		delete(c.places, oldest.key)
	}
}

// Get returns the value of a key.
func (c *Cache) Get(key int) (int, error) {
	place, ok := c.places[key]
	if !ok {
		return 0, errors.New("no such key")
	}
	c.order.MoveToBack(place)
	return place.Value.(entry).value, nil
}

// Size returns how many keys the cache holds.
func (c *Cache) Size() int {
	return len(c.places)
}
