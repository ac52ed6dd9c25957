public class SortInPlace {
    /** Puts numbers in rising order, without a library's sort. */
    public static void sortInPlace(long[] numbers) {
        throw new UnsupportedOperationException("not implemented");
    }
}
