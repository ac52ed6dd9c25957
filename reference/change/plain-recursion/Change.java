import java.util.ArrayList;
import java.util.List;

public class Change {
    /** Tries every way to pay. */
    public static List<Integer> change(int[] coins, int total) {
        List<Integer> best = pay(coins, total);
        if (best == null) {
            throw new IllegalArgumentException("the total cannot be paid");
        }
        return best;
    }

    /** Returns null if amount cannot be paid. */
    static List<Integer> pay(int[] coins, int amount) {
        if (amount == 0) {
            return new ArrayList<>();
        }
        List<Integer> best = null;
        for (int coin : coins) {
            List<Integer> rest = coin <= amount ? pay(coins, amount - coin) : null;
            if (rest != null && (best == null || rest.size() + 1 < best.size())) {
                best = new ArrayList<>(rest);
                best.add(coin);
            }
        }
        return best;
    }
}
