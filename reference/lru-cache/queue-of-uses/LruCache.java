import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/** Notes every use in a queue, and counts each key's notes there. One call may be long, but all together are not. */
class Cache {
    private final int limit;
    private final Queue<Integer> uses = new ArrayDeque<>();
    private final Map<Integer, Integer> notes = new HashMap<>();
    private final Map<Integer, Integer> values = new HashMap<>();

    Cache(int limit) {
        this.limit = limit;
    }

    void put(int key, int value) {
        values.put(key, value);
        uses.add(key);
        notes.merge(key, 1, Integer::sum);
        while (values.size() > limit) {
            int oldest = uses.remove();
            if (notes.merge(oldest, -1, Integer::sum) == 0) {
                values.remove(oldest);
            }
        }
    }

    int get(int key) {
        if (!values.containsKey(key)) {
            throw new IllegalArgumentException("no such key");
        }
        put(key, values.get(key));
        return values.get(key);
    }

    int size() {
        return values.size();
    }
}
