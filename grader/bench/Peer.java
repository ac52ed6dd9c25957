import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/**
 * Runs cases.txt on the solution beside it. A line has a class, a method, the arguments, and what must come
 * back: a value, "error", or "any" where a checker would judge it.
 */
final class Peer {
    private Peer() {}

    public static void main(String[] flags) throws Exception {
        Object object = null;
        for (String line : Files.readAllLines(Path.of("cases.txt"))) {
            String[] parts = line.split("\t");
            StringTokenizer words = new StringTokenizer(parts[2]);
            Object[] args = new Object[Integer.parseInt(words.nextToken())];
            Executable code = find(Class.forName(parts[0]), parts[1], args.length);
            for (int i = 0; i < args.length; i++) {
                args[i] = read(words, code.getGenericParameterTypes()[i]);
            }
            boolean isRight = !parts[3].equals("error");
            try {
                if (code instanceof Method method) {
                    Object got = method.invoke(object, args);
                    isRight &= parts[3].equals("any") || matches(got == null && args.length > 0 ? args[0] : got, new StringTokenizer(parts[3]));
                } else {
                    object = ((Constructor<?>) code).newInstance(args);
                }
            } catch (InvocationTargetException e) {
                isRight = !isRight && e.getCause() instanceof IllegalArgumentException;
            }
            if (!isRight) {
                throw new AssertionError("wrong answer from " + parts[1]);
            }
        }
    }

    private static Executable find(Class<?> type, String name, int params) throws NoSuchMethodException {
        for (Executable code : name.equals(type.getName()) ? type.getDeclaredConstructors() : type.getDeclaredMethods()) {
            if (code.getName().equals(name) && code.getParameterCount() == params && !Modifier.isPrivate(code.getModifiers())) {
                return code;
            }
        }
        throw new NoSuchMethodException(name);
    }

    private static Object read(StringTokenizer words, Type type) {
        String word = words.nextToken();
        if (type == String.class) {
            return URLDecoder.decode(word.substring(1), StandardCharsets.UTF_8);
        } else if (type == int.class || type == Integer.class) {
            return Integer.valueOf(word);
        } else if (type == long.class || type == Long.class) {
            return Long.valueOf(word);
        } else if (type instanceof ParameterizedType list) {
            List<Object> items = new ArrayList<>();
            for (int i = Integer.parseInt(word); i > 0; i--) {
                items.add(read(words, list.getActualTypeArguments()[0]));
            }
            return items;
        }
        Class<?> item = ((Class<?>) type).getComponentType();
        Object array = Array.newInstance(item, Integer.parseInt(word));
        for (int i = 0; i < Array.getLength(array); i++) {
            Array.set(array, i, read(words, item));
        }
        return array;
    }

    private static boolean matches(Object got, StringTokenizer want) throws ReflectiveOperationException {
        List<Object> items = new ArrayList<>();
        if (got instanceof List<?> list) {
            items.addAll(list);
        } else if (got instanceof Record) {
            for (RecordComponent component : got.getClass().getRecordComponents()) {
                items.add(component.getAccessor().invoke(got));
            }
        } else if (got != null && got.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(got); i++) {
                items.add(Array.get(got, i));
            }
        } else {
            return got instanceof String ? got.equals(read(want, String.class)) : String.valueOf(got).equals(want.nextToken());
        }
        boolean same = want.nextToken().equals(String.valueOf(items.size()));
        for (Object item : items) {
            same = same && matches(item, want);
        }
        return same;
    }
}
