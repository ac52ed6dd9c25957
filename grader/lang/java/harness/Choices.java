package etude.harness;

import java.util.Random;
import java.util.SplittableRandom;

/** A generator's random source. Given choices, as value.Replay describes, it draws those first and reports all. */
@SuppressWarnings("serial") // it is never serialised
final class Choices extends Random {
    private final SplittableRandom source;
    private final long[] given; // null unless it is a replay
    private int taken;

    Choices(boolean isReplay) {
        source = new SplittableRandom(Wire.number());
        if (isReplay) {
            Wire.tag();
        }
        given = isReplay ? new long[Wire.length()] : null;
        for (int i = 0; isReplay && i < given.length; i++) {
            given[i] = Wire.number();
        }
    }

    private long choose(long bound) {
        long choice = source.nextLong(bound);
        if (given != null) {
            if (taken < given.length) {
                choice = Long.compareUnsigned(given[taken], bound) < 0 ? given[taken] : bound - 1;
                taken++;
            }
            Wire.begin('K');
            Wire.putList(2);
            Wire.putLong(choice);
            Wire.putLong(bound);
            Wire.queue();
        }
        return choice;
    }

    @Override
    protected int next(int bits) {
        return (int) choose(1L << bits);
    }

    @Override
    public int nextInt(int bound) {
        return (int) choose(bound);
    }

    @Override
    public int nextInt(int origin, int bound) {
        return (int) (origin + choose((long) bound - origin));
    }

    @Override
    public long nextLong(long bound) {
        return choose(bound);
    }

    @Override
    public double nextDouble() {
        return choose(1L << 53) * 0x1p-53;
    }
}
