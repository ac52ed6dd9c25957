import java.util.LinkedHashMap;
import java.util.Map;

/** Keeps its entries in the order of their use, the latest last. */
class Cache {
    private final int limit;
    private final Map<Integer, Integer> entries = new LinkedHashMap<>();

    Cache(int limit) {
        this.limit = limit;
    }

    /** Stores a value at the end, and forgets the first entry if there are too many. */
    void put(int key, int value) {
        entries.remove(key);
        entries.put(key, value);
        if (entries.size() > limit) {
            entries.remove(entries.keySet().iterator().next());
        }
    }

    int get(int key) {
        Integer value = entries.get(key);
        if (value == null) {
            throw new IllegalArgumentException("no such key");
        }
        put(key, value);
        return value;
    }

    int size() {
        return entries.size();
    }
}
