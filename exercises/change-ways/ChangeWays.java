public class ChangeWays {
    /** Counts the ways to pay total. Each coin can be used any number of times, and their order does not matter. */
    public static long changeWays(int[] coins, int total) {
        throw new UnsupportedOperationException("not implemented");
    }
}
