package memocache

import "errors"

type entry struct{ value, used int }

// A Cache notes the time of each key's last use, and search for the oldest.
type Cache struct {
	Limit   int
	clock   int
	entries map[string]entry
}

func (c *Cache) Put(key string, value int) {
	if c.entries == nil {
		c.entries = map[string]entry{}
	}
	c.clock++
	c.entries[key] = entry{value, c.clock}
	if len(c.entries) > c.Limit {
		oldest := key
		for other, e := range c.entries {
			if e.used < c.entries[oldest].used {
				oldest = other
			}
		}
		delete(c.entries, oldest)
	}
}

func (c *Cache) Get(key string) (int, error) {
	e, held := c.entries[key]
	if !held {
		return 0, errors.New("the key is not in the cache")
	}
	c.Put(key, e.value)
	return e.value, nil
}

func (c *Cache) Len() int { return len(c.entries) }
