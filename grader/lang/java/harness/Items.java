package etude.harness;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reports the items of tables, lists and maps that a solution has read or stored. */
public final class Items {
    private static final int RECENT_ROWS = 8;
    private static final int KEY_LENGTH = 200;

    private static final Deque<Path> ROWS = new ArrayDeque<>();
    private static final List<Object> KNOWN = new ArrayList<>(); // numbered by their places, which spends no identity hashes

    /** The way from a variable to a value. Its cells are null unless all keys are integers. */
    private record Path(Object value, String name, Object root, String key, long[] cells) {}

    private Items() {}

    public static void read(Object container, Object key, int line) {
        if (Trace.lines > 0 && Trace.isOn()) {
            tell('f', container, key, line);
        }
    }

    public static void stored(Object container, Object key, int line) {
        if (Trace.lines > 0 && Trace.isOn()) {
            tell('p', container, key, line);
        }
    }

    /** Reports whether looking a key up changes nothing, and runs none of the solution's code. */
    static boolean canLookUp(Object container, Object key) {
        if (container instanceof Map) {
            boolean isPlain = container.getClass() == HashMap.class || container instanceof TreeMap<?, ?> sorted && sorted.comparator() == null;
            return isPlain && Costs.isLibrary(container.getClass()) && (key instanceof Number || key instanceof String || key instanceof Character || isNumbers(key));
        }
        return container.getClass().isArray() || container instanceof List && Costs.isLibrary(container.getClass());
    }

    private static boolean isNumbers(Object key) {
        if (!(key instanceof List<?> parts) || !Costs.isLibrary(key.getClass())) {
            return false;
        }
        for (Object part : parts) {
            if (!(part instanceof Integer || part instanceof Long)) {
                return false;
            }
        }
        return true;
    }

    static Object lookUp(Object container, Object key) {
        if (container instanceof Map<?, ?> map) {
            return map.get(key);
        }
        return container instanceof List<?> list ? list.get((Integer) key) : Array.get(container, (Integer) key);
    }

    private static void tell(char kind, Object container, Object key, int line) {
        Path outer = canLookUp(container, key) ? pathTo(container) : null;
        if (outer == null) {
            return;
        }
        Object item = lookUp(container, key);
        String keys = (outer.key.isEmpty() ? "" : outer.key + ", ") + Printer.brief(key, KEY_LENGTH);
        Path path = new Path(item, outer.name, outer.root, keys, withKey(outer.cells, key));
        if (kind == 'f' && item != null && (item.getClass().isArray() || item instanceof List || item instanceof Map)) {
            ROWS.addFirst(path);
            if (ROWS.size() > RECENT_ROWS) {
                ROWS.removeLast();
            }
            if (!(container instanceof Map)) { // an item of the row is to come
                return;
            }
        }
        boolean isMissing = container instanceof Map<?, ?> map && !map.containsKey(key);
        Event event = new Event(line);
        event.name = path.name;
        event.text = isMissing ? "" : Printer.brief(item, Trace.SHOWN);
        event.digest = number(path.root);
        event.key = keys;
        event.cells = path.cells == null ? event.cells : path.cells;
        event.send(isMissing ? 'm' : kind);
    }

    private static Path pathTo(Object container) {
        String name = Trace.nameOf(container);
        if (name != null) {
            return new Path(container, name, container, "", new long[0]);
        }
        for (Path row : ROWS) {
            if (row.value == container) {
                return row;
            }
        }
        return null;
    }

    private static long[] withKey(long[] cells, Object key) {
        List<?> parts = key instanceof List<?> list ? list : List.of(key);
        if (cells == null || !isNumbers(parts)) {
            return null;
        }
        long[] longer = Arrays.copyOf(cells, cells.length + parts.size());
        for (int i = 0; i < parts.size(); i++) {
            longer[cells.length + i] = ((Number) parts.get(i)).longValue();
        }
        return longer;
    }

    private static int number(Object root) {
        for (int i = KNOWN.size(); i > 0; i--) {
            if (KNOWN.get(i - 1) == root) {
                return i;
            }
        }
        KNOWN.add(root);
        return KNOWN.size();
    }
}
