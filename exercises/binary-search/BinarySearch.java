public class BinarySearch {
    /** Returns the index of each target in numbers, or -1 for one that is not there. The numbers are in rising order. */
    public static int[] search(long[] numbers, long[] targets) {
        throw new UnsupportedOperationException("not implemented");
    }
}
