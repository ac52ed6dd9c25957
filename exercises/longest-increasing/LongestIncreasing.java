public class LongestIncreasing {
    /** Returns the length of the longest subsequence of numbers in which each is larger than the one before. */
    public static int longestIncreasing(int[] numbers) {
        throw new UnsupportedOperationException("not implemented");
    }
}
