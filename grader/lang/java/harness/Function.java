package etude.harness;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;

/** A function of the exercise's signature, and the solution's method or constructor for it. */
final class Function {
    // The roles of package value.
    static final int CONSTRUCTOR = 1;
    static final int METHOD = 2;

    final String owner = Wire.readString(); // empty if no class declares it
    final String name = Wire.readString();
    final int role = Wire.readInt();
    final boolean fails = Wire.readBoolean();
    // What to say, and where, if it is not declared as it should be.
    final String wanted = Wire.readString();
    final String file = Wire.readString();
    final int line = Wire.readInt();
    final Shape input;
    final Shape output;

    private Executable code;
    private Decoder[] params;

    Function(List<Shape> shapes) {
        input = Shape.read(shapes);
        output = Shape.read(shapes);
    }

    /** Looks for its code among freshly loaded classes. */
    void bind(Loader loader) throws ClassNotFoundException {
        code = null;
        Class<?> type = owner.isEmpty() ? Object.class : Class.forName(owner, true, loader);
        while (code == null && type != null && !Costs.isLibrary(type)) {
            for (Executable candidate : role == CONSTRUCTOR ? type.getDeclaredConstructors() : type.getDeclaredMethods()) {
                if ((role == CONSTRUCTOR || candidate.getName().equals(name)) && !candidate.isSynthetic() && isBetter(candidate)) {
                    take(candidate);
                }
            }
            type = role == CONSTRUCTOR ? null : type.getSuperclass();
        }
    }

    /** Prefers a public overload. The library lists them in no fixed order, so their text decides a tie. */
    private boolean isBetter(Executable candidate) {
        if (code == null) {
            return true;
        }
        boolean isPublic = Modifier.isPublic(candidate.getModifiers());
        return isPublic != Modifier.isPublic(code.getModifiers()) ? isPublic : candidate.toString().compareTo(code.toString()) > 0;
    }

    private void take(Executable candidate) {
        Type[] types = candidate.getGenericParameterTypes();
        boolean needsResult = output.kind != Shape.TUPLE || output.parts.length > 0;
        if (types.length != input.parts.length || candidate.getParameterCount() != types.length
                || needsResult && candidate instanceof Method method && method.getReturnType() == void.class) {
            return;
        }
        Decoder[] decoders = new Decoder[types.length];
        try {
            for (int i = 0; i < types.length; i++) {
                decoders[i] = Decoder.of(input.parts[i], types[i], new ArrayList<>());
            }
        } catch (Decoder.Misfit e) {
            return;
        }
        candidate.setAccessible(true);
        code = candidate;
        params = decoders;
    }

    boolean isBound() {
        return code != null;
    }

    Object[] readArguments() throws ReflectiveOperationException {
        Wire.tag();
        Object[] args = new Object[Wire.length()];
        for (int i = 0; i < args.length; i++) {
            args[i] = params[i].read();
        }
        return args;
    }

    Object call(Object object, Object[] args) throws ReflectiveOperationException {
        if (code instanceof Constructor<?> constructor) {
            return constructor.newInstance(args);
        }
        Object result = ((Method) code).invoke(role == METHOD ? object : receiver((Method) code), args);
        return output.kind == Shape.TUPLE && output.parts.length == 0 ? null : result;
    }

    /** Returns a new object to call a method on, unless it is static. */
    static Object receiver(Method method) throws ReflectiveOperationException {
        if (Modifier.isStatic(method.getModifiers())) {
            return null;
        }
        Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
