package memocache

// A Cache holds the values of the keys that were used most recently.
type Cache struct {
	Limit int // how many keys it may hold
}

// Put stores value under key. If the key is new and the cache is full, it
// forgets the key that has gone unused for the longest time.
func (c *Cache) Put(key string, value int) {
	panic("not implemented")
}

// Get returns the value of key, or an error if the cache does not hold it.
func (c *Cache) Get(key string) (int, error) {
	panic("not implemented")
}

// Len returns how many keys the cache holds.
func (c *Cache) Len() int {
	panic("not implemented")
}
