public class MostFrequent {
    public record Result(long value, int count) {}

    /** Returns the value that appears most often in items, and how many times. On a tie it is the smallest such value. */
    public static Result mostFrequent(long[] items) {
        throw new UnsupportedOperationException("not implemented");
    }
}
