package etude.harness;

import java.util.List;

/** A type of the exercise's signature. The solution's declaration says which of Java's stands for it. */
final class Shape {
    // The kinds, as job.go names them.
    static final char BOOLEAN = 'z';
    static final char INTEGER = 'i';
    static final char BYTE = 'y';
    static final char LONG = 'j';
    static final char BIG = 'b';
    static final char RUNE = 'c';
    static final char FLOAT = 'd';
    static final char STRING = 's';
    static final char LIST = 'l';
    static final char MAP = 'm';
    static final char POINTER = 'p';
    static final char STRUCT = 'r';
    static final char TUPLE = 'u';
    static final char RANDOM = 'g';

    final char kind;
    final String name; // of a struct
    final String[] fields;
    /** The types of the fields; or of the items; or of the keys and the values. */
    final Shape[] parts;

    private Shape(List<Shape> known) {
        known.add(this);
        kind = Wire.readString().charAt(0);
        name = Wire.readString();
        fields = new String[Wire.readInt()];
        parts = new Shape[fields.length];
        for (int i = 0; i < parts.length; i++) {
            fields[i] = Wire.readString();
            parts[i] = read(known);
        }
    }

    /** Reads a shape, or the number of one that has come before. */
    static Shape read(List<Shape> known) {
        int index = Wire.readInt();
        return index < known.size() ? known.get(index) : new Shape(known);
    }
}
