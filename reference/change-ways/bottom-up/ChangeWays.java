public class ChangeWays {
    /** Adds one kind of coin at a time to a table of all amounts. */
    public static long changeWays(int[] coins, int total) {
        long[] ways = new long[total + 1];
        ways[0] = 1;
        for (int coin : coins) {
            for (int amount = coin; amount <= total; amount++) {
                ways[amount] += ways[amount - coin];
            }
        }
        return ways[total];
    }
}
