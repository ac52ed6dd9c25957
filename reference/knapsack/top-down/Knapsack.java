import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class Knapsack {
    /** Recurses, with a memo on the item and the room. */
    public static int knapsack(int[] weights, int[] values, int capacity) {
        return best(weights, values, 0, capacity, new HashMap<>());
    }

    static int best(int[] weights, int[] values, int i, int room, Map<List<Integer>, Integer> memo) {
        if (i == weights.length) {
            return 0;
        }
        List<Integer> key = List.of(i, room);
        if (!memo.containsKey(key)) {
            int with = weights[i] <= room ? values[i] + best(weights, values, i + 1, room - weights[i], memo) : 0;
            memo.put(key, Math.max(with, best(weights, values, i + 1, room, memo)));
        }
        return memo.get(key);
    }
}
