package etude.harness;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;

/** Reports the changes to whatever has the shape of the board, or the reads of a maze. */
public final class Board {
    private static final int RECENT_ROWS = 4;

    // As in lang.Trace.
    static int size;
    static boolean isMaze;

    private static long[] reported;
    // The rows that were last taken from a table, with that table and their index.
    private static final Object[] ROWS = new Object[RECENT_ROWS];
    private static final Object[] TABLES = new Object[RECENT_ROWS];
    private static final int[] INDEXES = new int[RECENT_ROWS];
    private static int taken;
    private static Object input; // the first board that was offered

    private Board() {}

    public static void enter(Object args, int line) {
        for (Object arg : (Object[]) args) {
            if (!isMaze && report(arg, line)) {
                return;
            }
        }
    }

    public static void read(Object container, Object key, int line) {
        if (!(key instanceof Integer index) || length(container) < 0) {
            return;
        }
        Object item = Items.lookUp(container, key);
        if (length(item) >= 0) {
            taken = (taken + 1) % RECENT_ROWS;
            ROWS[taken] = item;
            TABLES[taken] = container;
            INDEXES[taken] = index;
        } else if (isMaze && item instanceof Number && Meter.isRunning()) {
            int row = recent(container);
            if (row >= 0 && length(TABLES[row]) * length(container) == size) {
                Event event = new Event(line);
                event.cells = new long[] {INDEXES[row], index};
                event.send('l');
            }
        }
    }

    public static void stored(Object container, Object key, int line) {
        int row = recent(container);
        if (!isMaze && !report(row >= 0 ? TABLES[row] : container, line) && holds(input, container)) {
            report(input, line);
        }
    }

    private static int recent(Object row) {
        for (int i = 0; i < RECENT_ROWS; i++) {
            int at = Math.floorMod(taken - i, RECENT_ROWS);
            if (ROWS[at] == row) {
                return at;
            }
        }
        return -1;
    }

    private static boolean holds(Object table, Object row) {
        for (int i = 0; i < length(table); i++) {
            if (Items.lookUp(table, i) == row) {
                return true;
            }
        }
        return false;
    }

    /** Returns that of an array or a list, and else -1. */
    private static int length(Object value) {
        if (value instanceof List<?> list && Costs.isLibrary(value.getClass())) {
            return list.size();
        }
        return value != null && value.getClass().isArray() ? Array.getLength(value) : -1;
    }

    /** Reports a value if it has changed, and returns whether it has the shape of the board. */
    private static boolean report(Object value, int line) {
        long[] cells = new long[size];
        if (!Meter.isRunning() || flatten(value, cells, 0, 0) != size) {
            return false;
        }
        input = input == null ? value : input;
        if (!Arrays.equals(cells, reported)) {
            reported = cells;
            Event event = new Event(line);
            event.cells = cells;
            event.send('g');
        }
        return true;
    }

    /** Returns how many cells are filled after those of the value, or -1 if it is no part of a board. */
    private static int flatten(Object value, long[] cells, int filled, int depth) {
        if (filled >= cells.length || depth > 2) {
            return -1;
        } else if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            cells[filled] = ((Number) value).longValue();
            return filled + 1;
        }
        int length = length(value);
        for (int i = 0; i < length && filled >= 0; i++) {
            filled = flatten(Items.lookUp(value, i), cells, filled, depth + 1);
        }
        return length < 0 ? -1 : filled;
    }
}
