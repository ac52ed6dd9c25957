package etude.harness;

import java.util.Map;

/** Loads a solution's classes. A new one starts them afresh. */
final class Loader extends ClassLoader {
    /** The name by which a stack trace tells the solution's frames. */
    static final String NAME = "solution";

    private final Map<String, byte[]> classes;

    Loader(Map<String, byte[]> classes) {
        super(NAME, Loader.class.getClassLoader());
        this.classes = classes;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] code = classes.get(name);
        if (code == null) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, code, 0, code.length);
    }
}
