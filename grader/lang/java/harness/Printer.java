package etude.harness;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes any value out. It survives cycles, and calls none of the solution's methods. */
final class Printer {
    private static final int MAX_DEPTH = 200;

    private final StringBuilder text = new StringBuilder();
    private final List<Object> open = new ArrayList<>();
    private final int room;

    private Printer(int room) {
        this.room = room;
    }

    /** Returns a value's text, which ends soon after so many characters. */
    static String write(Object value, int room) {
        Printer printer = new Printer(room);
        try {
            printer.print(value);
        } catch (IllegalAccessException | java.util.ConcurrentModificationException e) { // as from a view that is out of date
            printer.text.append('\u2026');
        }
        return printer.text.toString();
    }

    /** Returns the start of a long text, and its last character, which is usually a closing bracket. */
    static String clip(String text, int most) {
        return text.length() <= most ? text : text.substring(0, most - 2) + '\u2026' + text.charAt(text.length() - 1);
    }

    static String brief(Object value, int most) {
        return clip(write(value, most), most);
    }

    private void print(Object value) throws IllegalAccessException {
        boolean isLibrary = value == null || Costs.isLibrary(value.getClass());
        if (value == null || isLibrary && (value instanceof Number || value instanceof Boolean || value instanceof BitSet)) {
            text.append(value);
        } else if (value instanceof Character) {
            text.append('\'').append(value).append('\'');
        } else if (isLibrary && value instanceof CharSequence letters) {
            String start = letters.subSequence(0, Math.min(letters.length(), room)).toString();
            text.append('"').append(start.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")).append('"');
        } else if (value instanceof Enum<?> constant) {
            text.append(constant.name());
        } else if (open.size() > MAX_DEPTH || text.length() > room || isOpen(value)) {
            text.append('\u2026');
        } else {
            open.add(value);
            printParts(value, isLibrary || Costs.inheritsStorage(value));
            open.remove(open.size() - 1);
        }
    }

    private boolean isOpen(Object value) {
        for (Object outer : open) {
            if (outer == value) {
                return true;
            }
        }
        return false;
    }

    /** Starts an item, and reports whether there is room for it. */
    private boolean next(int count) {
        if (count > 0) {
            text.append(", ");
        }
        return text.length() <= room;
    }

    private void printParts(Object value, boolean isLibrary) throws IllegalAccessException {
        int count = 0;
        if (value.getClass().isArray()) {
            text.append('[');
            for (int length = Array.getLength(value); count < length && next(count); count++) {
                if (value instanceof int[] numbers) { // reflection is slow, and boards are written out at each call
                    text.append(numbers[count]);
                } else {
                    print(value instanceof Object[] items ? items[count] : Array.get(value, count));
                }
            }
            text.append(']');
        } else if (isLibrary && (value instanceof Collection || value instanceof Map)) {
            text.append(value instanceof Map ? '{' : '[');
            for (Object item : value instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) value) {
                if (!next(count++)) {
                    break;
                }
                print(item);
            }
            text.append(value instanceof Map ? '}' : ']');
        } else if (isLibrary && value instanceof Map.Entry<?, ?> entry) {
            print(entry.getKey());
            text.append(": ");
            print(entry.getValue());
        } else if (value instanceof Optional<?> optional) {
            print(optional.orElse(null));
        } else if (isLibrary || value.getClass().isHidden()) {
            text.append(value.getClass().isHidden() ? "lambda" : value.getClass().getSimpleName());
        } else {
            text.append(value.getClass().getSimpleName()).append('(');
            for (Field field : Members.of(value.getClass())) {
                next(count++);
                text.append(field.getName()).append('=');
                print(field.get(value));
            }
            text.append(')');
        }
    }
}
