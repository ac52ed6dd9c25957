package etude.harness;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;
import jdk.internal.misc.Unsafe;

/** Stands in for what the library leaves to chance. It follows from the source's seed and the input. */
public final class Chance {
    private static final long NANOS_PER_STEP = 20;
    private static final int HASH_STARTS = 1000;

    private static long sourceSeed;
    private static byte[] input;
    private static int inputStart;
    private static SplittableRandom random; // null until a call needs it
    private static long clock; // in nanoseconds; 0 until a call needs it
    private static boolean threadIsSeeded;

    private Chance() {}

    /** Settles what lasts as long as the process. */
    static void start(long seed) throws ReflectiveOperationException {
        sourceSeed = seed;
        // The main thread's identity hashes come in a fixed sequence, which the seed enters at a place of its own.
        for (int i = Math.floorMod(seed, HASH_STARTS); i > 0; i--) {
            System.identityHashCode(new Object());
        }
        // The order of Set.of and Map.of.
        Unsafe unsafe = Unsafe.getUnsafe();
        Class<?> immutable = Class.forName("java.util.ImmutableCollections");
        long salt = seed * 0x9e3779b97f4a7c15L >>> 32;
        unsafe.putLong(immutable, unsafe.staticFieldOffset(immutable.getDeclaredField("SALT32L")), salt);
        unsafe.putBoolean(immutable, unsafe.staticFieldOffset(immutable.getDeclaredField("REVERSE")), salt % 2 == 0);
    }

    /** Makes a call go the same way whatever ran before it. */
    static void startCall(byte[] request, int from) {
        input = request;
        inputStart = from;
        random = null;
        clock = 0;
        threadIsSeeded = false;
    }

    private static SplittableRandom generator() {
        if (random == null) {
            long seed = sourceSeed;
            for (int i = inputStart; i < input.length; i++) {
                seed = seed * 0x100000001b3L + input[i] + 1;
            }
            random = new SplittableRandom(seed);
        }
        return random;
    }

    public static long seed() {
        return generator().nextLong();
    }

    public static double random() {
        return generator().nextDouble();
    }

    public static void shuffle(List<?> list) {
        java.util.Collections.shuffle(list, new Random(seed()));
    }

    public static UUID randomUUID() {
        return new UUID(seed() & ~0xf000L | 0x4000L, seed() >>> 2 | Long.MIN_VALUE);
    }

    public static RandomGenerator getDefault() {
        return generator().split();
    }

    public static ThreadLocalRandom current() {
        ThreadLocalRandom current = ThreadLocalRandom.current();
        if (!threadIsSeeded) {
            Unsafe unsafe = Unsafe.getUnsafe();
            unsafe.putLong(Thread.currentThread(), unsafe.objectFieldOffset(Thread.class, "threadLocalRandomSeed"), seed());
            threadIsSeeded = true;
        }
        return current;
    }

    /** The clocks move with the steps, and each time that they are read. */
    public static long nanoTime() {
        if (clock == 0) {
            clock = 1_700_000_000_000_000_000L + (seed() >>> 10);
        }
        return ++clock + Meter.steps() * NANOS_PER_STEP;
    }

    public static long currentTimeMillis() {
        return nanoTime() / 1_000_000;
    }
}
