package etude.harness;

/** Counts steps. Calls of its public methods are inserted into a solution. */
public final class Meter {
    /** The ticks of one step. A tick is the work of copying a byte. */
    static final int STEP = 32;

    static boolean isSampled;

    private static long ticks;
    private static long limit = Long.MAX_VALUE; // the ticks at which the process ends
    private static long checkpoint = Long.MAX_VALUE; // those at which to look up
    private static long stopped = -1; // the ticks at which the count stands still, if it does

    private Meter() {}

    /** Counts the entry to a method or a lambda. */
    public static void call() {
        if ((ticks += STEP) >= checkpoint) {
            check();
        }
    }

    /** Counts a turn of a for loop. */
    public static void turn() {
        if ((ticks += STEP) >= checkpoint) {
            check();
        }
    }

    /** Counts a turn of any other loop. */
    public static void repeat() {
        if ((ticks += STEP) >= checkpoint) {
            check();
        }
    }

    static void charge(long amount) {
        if ((ticks += amount) >= checkpoint) {
            check();
        }
    }

    private static void check() {
        if (isSampled && isRunning()) {
            checkpoint = Math.min(limit, Sampler.sample(Math.min(ticks, limit) / STEP) * STEP);
        }
        if (ticks >= limit) {
            outOfSteps();
        }
    }

    static void outOfSteps() {
        stopped = Math.min(ticks, limit - 1);
        Wire.quit('S');
    }

    /** Starts the count afresh. A limit of 0 is none. */
    static void start(long steps) {
        limit = steps == 0 || steps >= Long.MAX_VALUE / STEP ? Long.MAX_VALUE : (steps + 1) * STEP;
        checkpoint = isSampled ? 0 : limit;
        if (isSampled) {
            Sampler.start();
        }
        ticks = 0;
        stopped = -1;
    }

    /** Stops the count for work of etude's own. The solution's code that it runs is still bounded. */
    static void stop() {
        stopped = ticks;
        ticks = 0;
    }

    static void resume() {
        ticks = stopped;
        stopped = -1;
    }

    static boolean isRunning() {
        return stopped < 0;
    }

    static long steps() {
        return (stopped < 0 ? ticks : stopped) / STEP;
    }
}
