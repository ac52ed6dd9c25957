public class MinMaxTuple {
    public record Result(long[] smallest, long[] largest) {}

    /** Returns the smallest and the largest of the tuples, in dictionary order. */
    public static Result minMax(long[][] tuples) {
        throw new UnsupportedOperationException("not implemented");
    }
}
