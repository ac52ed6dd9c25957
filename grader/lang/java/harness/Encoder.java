package etude.harness;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;

/** Writes whatever a solution returns. Where it does not have the shape, etude says so. */
final class Encoder {
    private static final int MAX_DEPTH = 10_000;

    private Encoder() {}

    static void write(Object value, Shape shape, int depth) throws IllegalAccessException {
        if (depth > MAX_DEPTH) {
            Wire.quit('Y');
        }
        if (value instanceof Optional<?> optional) {
            value = optional.orElse(null);
        }
        if (value == null) {
            writeNull(shape);
        } else if (shape.kind == Shape.POINTER) {
            write(value, shape.parts[0], depth);
        } else if (!writePlain(value, shape) && !writeComposite(value, shape, depth + 1)) {
            Wire.putText('?', value.getClass().getSimpleName());
        }
    }

    private static void writeNull(Shape shape) {
        if (shape.kind == Shape.LIST || shape.kind == Shape.MAP || shape.kind == Shape.TUPLE && shape.parts.length == 0) {
            Wire.putTag(shape.kind == Shape.MAP ? 'm' : 'l');
            Wire.putLength(0);
        } else {
            Wire.putTag('n');
        }
    }

    private static boolean writePlain(Object value, Shape shape) {
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            writeInteger(value instanceof Byte b && shape.kind == Shape.BYTE ? b & 255 : ((Number) value).longValue(), shape);
        } else if (value instanceof Character c && shape.kind != Shape.STRING) {
            writeInteger(c, shape);
        } else if (value instanceof Boolean b) {
            Wire.putTag(b ? 't' : 'f');
        } else if (value instanceof Double || value instanceof Float) {
            writeFloat(((Number) value).doubleValue());
        } else if (value instanceof BigInteger n) {
            Wire.reserve(n.bitLength() / 4);
            Wire.putText('b', n.toString(16));
        } else if (value instanceof CharSequence || value instanceof Character) {
            Wire.putString(value.toString());
        } else if (value instanceof char[] letters && shape.kind == Shape.STRING) {
            Wire.putString(new String(letters));
        } else {
            return false;
        }
        return true;
    }

    private static void writeInteger(long n, Shape shape) {
        if (shape.kind == Shape.FLOAT) {
            writeFloat(n);
        } else if (shape.kind == Shape.RUNE && n >= 0 && n <= Character.MAX_CODE_POINT) {
            Wire.putString(Character.toString((int) n));
        } else {
            Wire.putLong(n);
        }
    }

    private static void writeFloat(double number) {
        Wire.putTag('d');
        Wire.putNumber(Double.doubleToLongBits(number));
    }

    private static boolean writeComposite(Object value, Shape shape, int depth) throws IllegalAccessException {
        boolean isList = shape.kind == Shape.LIST || shape.kind == Shape.TUPLE && shape.parts.length > 0;
        if (value instanceof int[] numbers && shape.kind == Shape.LIST && shape.parts[0].kind == Shape.INTEGER) {
            Wire.putTag('v');
            Wire.reserve(8L * numbers.length);
            Wire.putLength(numbers.length);
            for (int number : numbers) {
                Wire.putNumber(number);
            }
        } else if (isList && value.getClass().isArray()) {
            int length = Array.getLength(value);
            Wire.putList(length);
            for (int i = 0; i < length; i++) {
                write(Array.get(value, i), part(shape, i), depth);
            }
        } else if (isList && value instanceof Iterable<?> items) {
            int at = Wire.putList(0);
            int count = 0;
            for (Object item : items) {
                write(item, part(shape, count++), depth);
            }
            Wire.setLength(at, count);
        } else if (shape.kind == Shape.MAP && value instanceof Map<?, ?> entries) {
            Wire.putTag('m');
            Wire.putLength(entries.size());
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                write(entry.getKey(), shape.parts[0], depth);
                write(entry.getValue(), shape.parts[1], depth);
            }
        } else if (shape.kind == Shape.TUPLE && value instanceof Map.Entry<?, ?> pair) {
            return writeComposite(new Object[] {pair.getKey(), pair.getValue()}, shape, depth);
        } else {
            return (shape.kind == Shape.STRUCT || shape.kind == Shape.TUPLE) && writeFields(value, shape, depth);
        }
        return true;
    }

    private static Shape part(Shape shape, int i) {
        return shape.parts[Math.min(i, shape.parts.length - 1)];
    }

    private static boolean writeFields(Object value, Shape shape, int depth) throws IllegalAccessException {
        Field[] fields = Members.matching(value.getClass(), shape);
        if (fields == null) {
            return false;
        }
        if (shape.kind == Shape.STRUCT) {
            Wire.putText('r', shape.name);
            Wire.putLength(fields.length);
        } else {
            Wire.putList(fields.length);
        }
        for (int i = 0; i < fields.length; i++) {
            write(fields[i].get(value), shape.parts[i], depth);
        }
        return true;
    }
}
