public class ChangeWays {
    /** Follows every way to pay to its end. */
    public static long changeWays(int[] coins, int total) {
        return ways(coins, 0, total);
    }

    static long ways(int[] coins, int i, int left) {
        if (left == 0) {
            return 1;
        }
        if (left < 0 || i == coins.length) {
            return 0;
        }
        return ways(coins, i, left - coins[i]) + ways(coins, i + 1, left);
    }
}
