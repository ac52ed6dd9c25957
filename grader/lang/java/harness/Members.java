package etude.harness;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Finds the fields of a solution's classes. */
final class Members {
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            if (Costs.isLibrary(type) || type.isArray() || type.isInterface()) {
                return List.of();
            }
            List<Field> fields = new ArrayList<>(get(type.getSuperclass()));
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                    field.setAccessible(true);
                    fields.add(field);
                }
            }
            return fields;
        }
    };

    private Members() {}

    /** Returns the fields of each object, in the order in which they are declared. */
    static List<Field> of(Class<?> type) {
        return FIELDS.get(type);
    }

    /** Returns the field for each of a struct's or a tuple's, by name or else by place, or null. */
    static Field[] matching(Class<?> type, Shape shape) {
        List<Field> all = of(type);
        Field[] named = new Field[shape.fields.length];
        int found = 0;
        for (int i = 0; i < named.length; i++) {
            for (Field field : all) {
                if (named[i] == null && field.getName().replace("_", "").equalsIgnoreCase(shape.fields[i].replace("_", ""))) {
                    named[i] = field;
                    found++;
                }
            }
        }
        if (found == named.length) {
            return named;
        }
        return all.size() == named.length ? all.toArray(named) : null;
    }
}
