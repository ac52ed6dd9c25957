public class SubsetSum {
    /** Adds one number at a time to a table of the sums that can be reached. */
    public static boolean subsetSum(int[] numbers, int target) {
        boolean[] reached = new boolean[target + 1];
        reached[0] = true;
        for (int number : numbers) {
            for (int sum = target; sum >= number; sum--) { // downwards, so that no number is used twice
                reached[sum] |= reached[sum - number];
            }
        }
        return reached[target];
    }
}
