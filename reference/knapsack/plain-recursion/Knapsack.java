public class Knapsack {
    /** Tries every bag that is not too heavy. */
    public static int knapsack(int[] weights, int[] values, int capacity) {
        return best(weights, values, 0, capacity);
    }

    static int best(int[] weights, int[] values, int i, int room) {
        if (i == weights.length) {
            return 0;
        }
        int value = best(weights, values, i + 1, room);
        if (weights[i] <= room) {
            value = Math.max(value, values[i] + best(weights, values, i + 1, room - weights[i]));
        }
        return value;
    }
}
