package lrucache

// A Cache holds the values of the keys that were used most recently.
type Cache struct {
	// Add the fields that you need.
}

// NewCache returns an empty cache for up to limit keys.
func NewCache(limit int) *Cache {
	panic("not implemented")
}

// Put stores a value, and forgets the least recently used key if there is no room.
func (c *Cache) Put(key int, value int) {
	panic("not implemented")
}

// Get returns the value of a key, or an error if the cache does not hold it.
func (c *Cache) Get(key int) (int, error) {
	panic("not implemented")
}

// Size returns how many keys the cache holds.
func (c *Cache) Size() int {
	panic("not implemented")
}
