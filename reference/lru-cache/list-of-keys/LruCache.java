import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps its keys in a list, the latest last. */
class Cache {
    private final int limit;
    private final List<Integer> order = new ArrayList<>();
    private final Map<Integer, Integer> values = new HashMap<>();

    Cache(int limit) {
        this.limit = limit;
    }

    void put(int key, int value) {
        values.put(key, value);
        order.remove(Integer.valueOf(key));
        order.add(key);
        if (order.size() > limit) {
            values.remove(order.remove(0));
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
