public class SubsetSum {
    /** Tells whether some of the numbers add up to exactly target. Each position can be used at most once. */
    public static boolean subsetSum(int[] numbers, int target) {
        throw new UnsupportedOperationException("not implemented");
    }
}
