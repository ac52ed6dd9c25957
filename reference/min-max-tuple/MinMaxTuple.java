public class MinMaxTuple {
    public record Result(long[] smallest, long[] largest) {}

    /** Returns the smallest and the largest of the tuples, in dictionary order. */
    public static Result minMax(long[][] tuples) {
        long[] smallest = tuples[0], largest = tuples[0];
        for (long[] tuple : tuples) {
            if (before(tuple, smallest)) {
                smallest = tuple;
            }
            if (before(largest, tuple)) {
                largest = tuple;
            }
        }
        return new Result(smallest, largest);
    }

    /** Tells whether a comes before b. */
    static boolean before(long[] a, long[] b) {
        for (int i = 0; i < Math.min(a.length, b.length); i++) {
            if (a[i] != b[i]) {
                return a[i] < b[i];
            }
        }
        return a.length < b.length;
    }
}
