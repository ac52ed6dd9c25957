import java.util.ArrayList;
import java.util.List;

public class Change {
    /** Solves every smaller amount first, so each amount is worked out only once. */
    public static List<Integer> change(int[] coins, int total) {
        int impossible = total + 1; // no answer has that many coins
        int[] fewest = new int[total + 1]; // how many coins each amount needs
        int[] last = new int[total + 1]; // one coin of that best answer
        for (int amount = 1; amount <= total; amount++) {
            fewest[amount] = impossible;
            for (int coin : coins) {
                if (coin <= amount && fewest[amount - coin] + 1 < fewest[amount]) {
                    fewest[amount] = fewest[amount - coin] + 1;
                    last[amount] = coin;
                }
            }
        }
        if (fewest[total] == impossible) {
            throw new IllegalArgumentException("the total cannot be paid");
        }
        List<Integer> used = new ArrayList<>();
        for (int left = total; left > 0; left -= last[left]) {
            used.add(last[left]);
        }
        return used;
    }
}
