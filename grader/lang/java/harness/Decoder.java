package etude.harness;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import jdk.internal.misc.Unsafe;

/** Reads values of one shape as the type that a solution declares. */
final class Decoder {
    /** Says that a type cannot stand for a shape. */
    static final class Misfit extends Exception {
        private static final long serialVersionUID = 1;
    }

    /** Says that an argument is too large for its type. */
    static final class Overflow extends RuntimeException {
        private static final long serialVersionUID = 1;

        Overflow(Object value, Class<?> type) {
            super("the input holds " + value + ", which does not fit into " + type.getSimpleName() + "; declare a larger type, such as long");
        }
    }

    private final Shape shape;
    private final Type declared;
    private final Class<?> type;
    private final Decoder[] parts;
    private Field[] fields;
    private Constructor<?> constructor; // of a struct, if it has one that serves

    private Decoder(Shape shape, Type declared, List<Decoder> known) throws Misfit {
        known.add(this);
        this.shape = shape;
        this.declared = declared;
        type = choose(raw(declared), choices(shape, raw(declared)));
        parts = new Decoder[shape.parts.length];
        if (shape.kind == Shape.STRUCT) {
            findFields();
        }
        for (int i = 0; i < parts.length; i++) {
            parts[i] = of(shape.parts[i], shape.kind == Shape.POINTER ? declared : partType(i), known);
        }
    }

    static Decoder of(Shape shape, Type declared, List<Decoder> known) throws Misfit {
        for (Decoder decoder : known) {
            if (decoder.shape == shape && decoder.declared.equals(declared)) {
                return decoder;
            }
        }
        return new Decoder(shape, declared, known);
    }

    /** Returns the classes that can stand for a shape, the most usual first. */
    private static Class<?>[] choices(Shape shape, Class<?> declared) {
        return switch (shape.kind) {
            case Shape.BOOLEAN -> new Class<?>[] {Boolean.class, boolean.class};
            case Shape.INTEGER, Shape.BYTE -> new Class<?>[] {
                Integer.class, int.class, Long.class, long.class, BigInteger.class,
                Short.class, short.class, Byte.class, byte.class, Character.class, char.class,
            };
            case Shape.LONG -> new Class<?>[] {Long.class, long.class, Integer.class, int.class, BigInteger.class};
            case Shape.BIG -> new Class<?>[] {BigInteger.class, Long.class, long.class};
            case Shape.RUNE -> new Class<?>[] {Character.class, char.class, Integer.class, int.class, String.class};
            case Shape.FLOAT -> new Class<?>[] {Double.class, double.class};
            case Shape.STRING -> new Class<?>[] {String.class, char[].class};
            case Shape.LIST -> new Class<?>[] {declared.isArray() ? declared : ArrayList.class, LinkedList.class, ArrayDeque.class};
            case Shape.MAP -> new Class<?>[] {LinkedHashMap.class, TreeMap.class};
            case Shape.RANDOM -> new Class<?>[] {Random.class};
            default -> declared.isPrimitive() ? new Class<?>[0] : new Class<?>[] {declared};
        };
    }

    private static Class<?> choose(Class<?> declared, Class<?>[] choices) throws Misfit {
        for (Class<?> choice : choices) {
            if (declared.isAssignableFrom(choice)) {
                return choice;
            }
        }
        throw new Misfit();
    }

    private static Class<?> raw(Type type) {
        if (type instanceof Class<?> plain) {
            return plain;
        } else if (type instanceof ParameterizedType generic) {
            return raw(generic.getRawType());
        } else if (type instanceof GenericArrayType array) {
            return raw(array.getGenericComponentType()).arrayType();
        }
        return raw(type instanceof WildcardType any ? any.getUpperBounds()[0] : ((TypeVariable<?>) type).getBounds()[0]);
    }

    private Type partType(int i) {
        if (fields != null) {
            return fields[i].getGenericType();
        } else if (declared instanceof GenericArrayType array) {
            return array.getGenericComponentType();
        } else if (declared instanceof ParameterizedType generic && generic.getActualTypeArguments().length == parts.length) {
            return generic.getActualTypeArguments()[i];
        }
        return type.isArray() ? type.getComponentType() : Object.class;
    }

    private void findFields() throws Misfit {
        fields = Members.matching(type, shape);
        if (fields == null || type.isRecord() && Members.of(type).size() != fields.length) {
            throw new Misfit();
        }
        Class<?>[] params = new Class<?>[type.isRecord() ? fields.length : 0];
        for (int i = 0; i < params.length; i++) {
            params[i] = Members.of(type).get(i).getType();
        }
        try {
            constructor = type.getDeclaredConstructor(params);
            constructor.setAccessible(true);
        } catch (NoSuchMethodException e) {
            constructor = null; // its fields are set all the same
        }
    }

    Object read() throws ReflectiveOperationException {
        if (shape.kind == Shape.POINTER && Wire.in[Wire.position] != 'n') {
            return parts[0].read();
        }
        char tag = Wire.tag();
        return switch (tag) {
            case 'n' -> null;
            case 't', 'f' -> tag == 't';
            case 'i' -> integer(Wire.number());
            case 'b' -> integer(new BigInteger(Wire.text(), 16));
            case 'd' -> Double.longBitsToDouble(Wire.number());
            case 's' -> text(Wire.text());
            case 'g', 'h' -> new Choices(tag == 'h');
            case 'l', 'v' -> list(Wire.length(), tag == 'v');
            case 'm' -> map(Wire.length());
            case 'r' -> struct();
            default -> read(); // a tag by which Python tells one list from another
        };
    }

    private Object integer(BigInteger n) {
        if (type != BigInteger.class) {
            throw new Overflow(n, type);
        }
        return n;
    }

    private Object integer(long n) {
        if (type == long.class || type == Long.class) {
            return n;
        } else if (type == BigInteger.class) {
            return BigInteger.valueOf(n);
        } else if ((type == int.class || type == Integer.class) && n == (int) n) {
            return (int) n;
        } else if ((type == char.class || type == Character.class) && n == (char) n) {
            return (char) n;
        } else if ((type == short.class || type == Short.class) && n == (short) n) {
            return (short) n;
        } else if ((type == byte.class || type == Byte.class) && (n == (byte) n || shape.kind == Shape.BYTE)) {
            return (byte) n;
        }
        throw new Overflow(n, type);
    }

    private Object text(String text) {
        return type == String.class ? text : type == char[].class ? text.toCharArray() : integer(text.codePointAt(0));
    }

    private Object item(boolean bare) throws ReflectiveOperationException {
        return bare ? parts[0].integer(Wire.number()) : parts[0].read();
    }

    private Object list(int length, boolean bare) throws ReflectiveOperationException {
        if (bare && type == int[].class) { // the commonest list
            int[] numbers = new int[length];
            for (int i = 0; i < length; i++) {
                long n = Wire.number();
                if ((numbers[i] = (int) n) != n) {
                    throw new Overflow(n, int.class);
                }
            }
            return numbers;
        } else if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), length);
            for (int i = 0; i < length; i++) {
                Array.set(array, i, item(bare));
            }
            return array;
        }
        Collection<Object> items = type == ArrayList.class ? new ArrayList<>(length) : type == LinkedList.class ? new LinkedList<>() : new ArrayDeque<>();
        for (int i = 0; i < length; i++) {
            items.add(item(bare));
        }
        return items;
    }

    private Object map(int length) throws ReflectiveOperationException {
        Map<Object, Object> entries = type == TreeMap.class ? new TreeMap<>() : new LinkedHashMap<>();
        for (int i = 0; i < length; i++) {
            entries.put(parts[0].read(), parts[1].read());
        }
        return entries;
    }

    private Object struct() throws ReflectiveOperationException {
        Wire.text();
        Object[] values = new Object[Wire.length()];
        if (type.isRecord()) {
            for (int i = 0; i < values.length; i++) {
                values[Members.of(type).indexOf(fields[i])] = parts[i].read();
            }
            return constructor.newInstance(values);
        }
        Object made = constructor != null ? constructor.newInstance() : Unsafe.getUnsafe().allocateInstance(type);
        for (int i = 0; i < values.length; i++) {
            fields[i].set(made, parts[i].read());
        }
        return made;
    }
}
