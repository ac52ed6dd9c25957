public class Knapsack {
    /**
     * Returns the highest total value of items that together weigh at most capacity.
     * Item i has weights[i] and values[i], and can be packed only once.
     */
    public static int knapsack(int[] weights, int[] values, int capacity) {
        throw new UnsupportedOperationException("not implemented");
    }
}
