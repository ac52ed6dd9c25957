package etude.harness;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.Vector;

/**
 * Charges the library's work by the sizes of its values. costs.go says which method goes with which call.
 * None of them may fail, whatever it is given, since the call itself has to.
 */
public final class Costs {
    private static final int ITEM = Meter.STEP / 2; // the ticks for visiting an item of a collection
    private static final int REFERENCE = 4; // bytes
    private static final int FREE_BYTES = 256;
    private static final long FREE_TABLES = 256 << 20;
    private static final int LONG_MULTIPLICATION = 40; // words, up to which BigInteger multiplies digit by digit

    /** Whether a class compares its objects in code of the solution's, which counts its own steps. */
    private static final ClassValue<Boolean> COUNTS_EQUALS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            try {
                return !isLibrary(type.getMethod("equals", Object.class).getDeclaringClass());
            } catch (NoSuchMethodException e) {
                throw new AssertionError(e);
            }
        }
    };

    /** That of what was last measured, for a sample. */
    static long lastLength;

    private static long loadedTables; // bytes of the tables that loading has made
    private static long tables; // of those that this call has
    private static long filled;

    private Costs() {}

    static void loaded() {
        loadedTables = tables;
    }

    static void startCall() {
        tables = 0;
        filled = 0;
    }

    static boolean isLibrary(Class<?> type) {
        return !(type.getClassLoader() instanceof Loader);
    }

    /** Returns the items of a collection, unless the solution's own code would have to say. */
    static long items(Object value) {
        if (value == null || !isLibrary(value.getClass()) && !inheritsStorage(value)) {
            return 0;
        }
        lastLength = value instanceof Collection<?> c ? c.size() : value instanceof Map<?, ?> m ? m.size() : 0;
        return lastLength;
    }

    static boolean inheritsStorage(Object value) {
        return value instanceof ArrayList || value instanceof LinkedList || value instanceof HashMap || value instanceof HashSet;
    }

    private static boolean isText(Object value) {
        return value instanceof String || value instanceof StringBuilder || value instanceof StringBuffer;
    }

    private static int itemBytes(Object array) {
        if (array instanceof long[] || array instanceof double[]) {
            return 8;
        } else if (array instanceof char[] || array instanceof short[]) {
            return 2;
        }
        return array instanceof boolean[] || array instanceof byte[] ? 1 : REFERENCE;
    }

    private static boolean isArray(Object value) {
        return value != null && value.getClass().isArray();
    }

    private static long length(Object value) {
        lastLength = isText(value) ? ((CharSequence) value).length() : isArray(value) ? Array.getLength(value) : items(value);
        return lastLength;
    }

    private static long size(Object value) {
        if (isText(value)) {
            return length(value);
        } else if (isArray(value)) {
            return length(value) * itemBytes(value);
        } else if (value instanceof BigInteger n) {
            return n.bitLength() / 8;
        } else if (value instanceof BigDecimal n) {
            return size(n.unscaledValue());
        }
        return value instanceof BitSet bits ? bits.size() / 8 : items(value) * REFERENCE;
    }

    private static void bytes(long count) {
        if (count >= FREE_BYTES) {
            Meter.charge(count);
        }
    }

    /** Charges for so many items. */
    public static void visit(long count) {
        Meter.charge(Math.max(0, count) * ITEM);
    }

    /** Charges a pass over all of a value. */
    public static void scan(Object value) {
        if (value instanceof Collection || value instanceof Map) {
            visit(items(value));
        } else {
            bytes(size(value));
        }
    }

    /** Charges a pass over nested arrays. */
    public static void scanNested(Object array) {
        bytes(nestedSize(array));
    }

    /** Charges a copy of a value. */
    public static void copy(Object value) {
        if (value instanceof ArrayList) {
            bytes(size(value));
        } else {
            scan(value);
        }
    }

    /** Charges a copy of so many items of an array or a text. */
    public static void copy(Object value, long count) {
        bytes(Math.min(count, length(value)) * (isArray(value) ? itemBytes(value) : 1));
    }

    /** Charges a copy of a range of an array or a text. */
    public static void copy(Object value, long from, long to) {
        copy(value, to - from);
    }

    /** Charges adding all of one collection to another. */
    public static void copyInto(Object target, Object source) {
        if (target instanceof ArrayList) {
            copy(source);
        } else {
            scan(source);
        }
    }

    /** Takes the rows of an array to be like its first. */
    private static long nestedSize(Object array) {
        if (array instanceof Object[] rows && rows.length > 0 && array.getClass().getComponentType().isArray()) {
            return rows.length * (REFERENCE + nestedSize(rows[0]));
        }
        return size(array);
    }

    /** Charges a new array. */
    public static void allocate(Object array) {
        bytes(nestedSize(array));
    }

    /** Charges a new array whose size is a constant, and so does not grow with the input. */
    public static void allocateTable(Object array) {
        long size = nestedSize(array);
        if (size >= FREE_BYTES && (tables += size) > FREE_TABLES) {
            bytes(size);
        }
    }

    /** Charges filling an array. Tables may be filled once for nothing, as they were made. */
    public static void fill(Object array) {
        long size = size(array);
        if (size >= FREE_BYTES && (filled += size) > Math.min(loadedTables + tables, FREE_TABLES)) {
            bytes(size);
        }
    }

    /** Charges sorting an array or a list. */
    public static void sort(Object value) {
        sort(value, 0, length(value));
    }

    /** Charges sorting a range. */
    public static void sort(Object value, long from, long to) {
        long count = Math.max(0, Math.min(to - from, length(value)));
        Meter.charge(count * comparisons(count));
    }

    /** Returns the ticks that sorting takes for each of so many items. */
    static long comparisons(long count) {
        return (Long.SIZE - Long.numberOfLeadingZeros(count)) * (Meter.STEP / 4);
    }

    /** Charges hashing a key, which is free unless the key is itself large. */
    public static void hash(Object container, Object key) {
        if (!(key instanceof Integer) && !(key instanceof String) && (container instanceof HashMap || container instanceof HashSet)) {
            bytes(isArray(key) || isText(key) ? 0 : size(key));
        }
    }

    /** Charges finding an item, by how far it is. */
    public static void search(Object container, Object item) {
        if (container instanceof Set || container instanceof Map) {
            hash(container, item);
        } else if (container instanceof String text && item instanceof String part) {
            searchText(text, 0, text.indexOf(part));
        } else if (container instanceof Collection<?> all && items(all) > 0 && (item == null || !COUNTS_EQUALS.get(item.getClass()))) {
            long passed = 0;
            for (Object other : all) {
                if (Objects.equals(item, other)) {
                    break;
                }
                passed++;
            }
            visit(passed);
        }
    }

    /** Charges a search of a map's values. */
    public static void searchValues(Object map, Object item) {
        if (map instanceof Map<?, ?> all && items(all) > 0) {
            search(all.values(), item);
        }
    }

    /** Charges a search of one collection for each item of another. */
    public static void searchAll(Object container, Object items) {
        visit(items(items) * (container instanceof Set ? 1 : Math.max(1, items(container) / 2)));
    }

    /** Charges removeAll, in which a set goes through the smaller of the two. */
    public static void searchToRemove(Object container, Object items) {
        if (container instanceof Set && items(container) > items(items)) {
            scan(items);
        } else {
            searchAll(items, container);
        }
    }

    /** Charges a search of a text that has come to an index, or to -1. */
    public static void searchText(Object text, long from, long found) {
        bytes(Math.min(length(text), (found < 0 ? length(text) : found) - from));
    }

    /** Charges a search of a text from its start. */
    public static void searchText(Object text, long found) {
        searchText(text, 0, found);
    }

    /** Charges a search back from an index. */
    public static void searchBack(Object value, long from, long found) {
        long passed = Math.min(from, length(value)) - found;
        if (isText(value)) {
            bytes(passed);
        } else {
            visit(passed);
        }
    }

    /** Charges a search from the end. */
    public static void searchBack(Object value, long found) {
        searchBack(value, length(value), found);
    }

    /** Charges a comparison, which ends at the first difference. */
    public static void compare(Object a, Object b) {
        if (a == b || a instanceof Integer) {
            return;
        }
        if (a instanceof String s && b instanceof String t) {
            int same = 0;
            for (int most = Math.min(s.length(), t.length()); most >= FREE_BYTES && same < most && s.charAt(same) == t.charAt(same); ) {
                same++;
            }
            bytes(same);
        } else if (!isArray(a) && size(a) == size(b)) {
            bytes(size(a));
        }
    }

    /** Charges reaching an index of a list, which only a linked one has to walk to. */
    public static void searchIndex(Object list, long index) {
        if (list instanceof LinkedList) {
            visit(Math.min(index, items(list) - index));
        }
    }

    /** Charges adding or removing at an index of a list or a text. */
    public static void shift(Object value, long index) {
        if (value instanceof ArrayList || value instanceof Vector || isText(value)) {
            bytes((length(value) - Math.max(0, index)) * (isText(value) ? 1 : REFERENCE));
        } else {
            searchIndex(value, index);
        }
    }

    /** Charges adding or removing the first item. */
    public static void shift(Object list) {
        shift(list, 0);
    }

    /** Charges adding or removing through an iterator. */
    public static void shiftAt(Object iterator) {
        Iterators.shift(iterator);
    }

    /** Charges the removal of an item that may be anywhere, beside the search for it. */
    public static void shiftRest(Object list) {
        if (list instanceof List) {
            shift(list, items(list) / (list instanceof LinkedList ? 1 : 2));
        }
    }

    /** Charges multiplying or dividing two large numbers. */
    public static void multiply(Object a, Object b) {
        bytes(product(size(a), size(b)));
    }

    /** Charges a power modulo a number. */
    public static void power(Object exponent, Object modulus) {
        bytes((exponent instanceof BigInteger n ? n.bitLength() : 0) * product(size(modulus), size(modulus)));
    }

    private static long product(long aBytes, long bBytes) {
        long words = Math.min(aBytes, bBytes) / 8 + 1;
        if (words > LONG_MULTIPLICATION) { // Karatsuba's method
            words = (long) (LONG_MULTIPLICATION * StrictMath.pow((double) words / LONG_MULTIPLICATION, 0.585));
        }
        return Math.max(aBytes, bBytes) * words;
    }
}
