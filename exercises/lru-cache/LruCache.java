/** Holds the values of the keys that were used most recently. */
class Cache {
    // Add the fields that you need.

    /** Makes an empty cache for up to limit keys. */
    Cache(int limit) {
        throw new UnsupportedOperationException("not implemented");
    }

    /** Stores a value, and forgets the least recently used key if there is no room. */
    void put(int key, int value) {
        throw new UnsupportedOperationException("not implemented");
    }

    /** Returns the value of a key, or throws IllegalArgumentException if the cache does not hold it. */
    int get(int key) {
        throw new UnsupportedOperationException("not implemented");
    }

    /** Returns how many keys the cache holds. */
    int size() {
        throw new UnsupportedOperationException("not implemented");
    }
}
