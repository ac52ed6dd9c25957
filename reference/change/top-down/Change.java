import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class Change {
    /** Recurses, with a new memo for each list of coins. */
    public static List<Integer> change(int[] coins, int total) {
        List<Integer> best = pay(coins, total, new HashMap<>());
        if (best == null) {
            throw new IllegalArgumentException("the total cannot be paid");
        }
        return best;
    }

    /** Returns null if amount cannot be paid. */
    static List<Integer> pay(int[] coins, int amount, Map<Integer, List<Integer>> memo) {
        if (amount == 0) {
            return List.of();
        }
        if (memo.containsKey(amount)) {
            return memo.get(amount);
        }
        List<Integer> best = null;
        for (int coin : coins) {
            List<Integer> rest = coin <= amount ? pay(coins, amount - coin, memo) : null;
            if (rest != null && (best == null || rest.size() + 1 < best.size())) {
                best = new ArrayList<>(rest);
                best.add(coin);
            }
        }
        memo.put(amount, best);
        return best;
    }
}
