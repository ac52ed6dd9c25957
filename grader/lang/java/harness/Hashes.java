package etude.harness;

import java.lang.invoke.CallSite;
import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.TypeDescriptor;
import java.lang.runtime.ObjectMethods;

/**
 * Tells whether a run has drawn an identity hash, whose value depends on all that the process did before.
 * HotSpot takes a thread's hashes from Marsaglia's xorshift, so four in a row foretell the next, unless one
 * is drawn in between. Under any other generator, every run seems to have drawn one.
 */
public final class Hashes {
    /** A hash lacks the top bit of the generator's number, on which these bits of the next do not depend. */
    private static final int FORETOLD_BITS = 0xfff;
    private static final int[] LAST = new int[4];

    private static boolean isWatching;
    private static boolean wereDrawn;

    private Hashes() {}

    static void watch(Loader loader, Iterable<String> classes) throws ClassNotFoundException {
        // The JVM hashes the types of a lambda before it calls metafactory.
        for (String name : classes) {
            Class<?> type = loader.loadClass(name);
            type.hashCode();
            type.arrayType().hashCode();
        }
        isWatching = true;
        mark();
    }

    static boolean wereDrawn() {
        check();
        return wereDrawn;
    }

    private static void mark() {
        for (int i = 0; isWatching && i < LAST.length; i++) {
            LAST[i] = new Object().hashCode();
        }
    }

    private static void check() {
        for (int i = 0; isWatching && i < LAST.length; i++) {
            int x = LAST[i] ^ LAST[i] << 11;
            int w = LAST[(i + 3) % LAST.length];
            LAST[i] = new Object().hashCode();
            wereDrawn |= ((LAST[i] ^ w ^ w >>> 19 ^ x ^ x >>> 8) & FORETOLD_BITS) != 0;
        }
    }

    /** Links a lambda. The hashes which that draws are not the solution's. */
    public static CallSite metafactory(MethodHandles.Lookup caller, String name, MethodType factory, MethodType method, MethodHandle code, MethodType dynamic)
            throws LambdaConversionException {
        check();
        CallSite site = LambdaMetafactory.metafactory(caller, name, factory, method, code, dynamic);
        mark();
        return site;
    }

    /** Likewise links a method of a record. */
    public static Object bootstrap(MethodHandles.Lookup caller, String name, TypeDescriptor type, Class<?> record, String names, MethodHandle... getters)
            throws Throwable {
        check();
        Object site = ObjectMethods.bootstrap(caller, name, type, record, names, getters);
        mark();
        return site;
    }
}
