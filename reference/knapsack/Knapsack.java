public class Knapsack {
    /** Returns the highest value that fits, adding one item at a time to a table. */
    public static int knapsack(int[] weights, int[] values, int capacity) {
        // best[i][room] is the highest value that the first i items give with that much room.
        int[][] best = new int[weights.length + 1][capacity + 1];
        for (int i = 0; i < weights.length; i++) {
            for (int room = 0; room <= capacity; room++) {
                best[i + 1][room] = best[i][room];
                if (weights[i] <= room) {
                    best[i + 1][room] = Math.max(best[i][room], values[i] + best[i][room - weights[i]]);
                }
            }
        }
        return best[weights.length][capacity];
    }
}
