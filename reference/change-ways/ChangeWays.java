import java.util.HashMap;
import java.util.Map;

public class ChangeWays {
    record Key(int i, int left) {}

    /** Counts the ways to pay total: either use a coin once more, or never again. */
    public static long changeWays(int[] coins, int total) {
        return ways(coins, 0, total, new HashMap<>());
    }

    /** Counts the ways to pay left with the coins from position i on. */
    static long ways(int[] coins, int i, int left, Map<Key, Long> memo) {
        if (left == 0) {
            return 1;
        }
        if (left < 0 || i == coins.length) {
            return 0;
        }
        Key key = new Key(i, left);
        if (!memo.containsKey(key)) {
            memo.put(key, ways(coins, i, left - coins[i], memo) + ways(coins, i + 1, left, memo));
        }
        return memo.get(key);
    }
}
