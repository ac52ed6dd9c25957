package etude.harness;

import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Charges each item as it leaves a stage of a stream, so that one which stops early costs less. */
public final class Streams implements Consumer<Object>, IntConsumer, LongConsumer, DoubleConsumer {
    private final boolean sorts;
    private long passed;

    private Streams(boolean sorts) {
        this.sorts = sorts;
    }

    public static Stream<?> count(Stream<?> stage, boolean sorts) {
        return stage.peek(new Streams(sorts));
    }

    public static IntStream count(IntStream stage, boolean sorts) {
        return stage.peek(new Streams(sorts));
    }

    public static LongStream count(LongStream stage, boolean sorts) {
        return stage.peek(new Streams(sorts));
    }

    public static DoubleStream count(DoubleStream stage, boolean sorts) {
        return stage.peek(new Streams(sorts));
    }

    private void pass() {
        Meter.charge(sorts ? Costs.comparisons(++passed) : Meter.STEP / 4);
    }

    @Override
    public void accept(Object item) {
        pass();
    }

    @Override
    public void accept(int item) {
        pass();
    }

    @Override
    public void accept(long item) {
        pass();
    }

    @Override
    public void accept(double item) {
        pass();
    }
}
