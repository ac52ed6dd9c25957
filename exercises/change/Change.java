import java.util.List;

public class Change {
    /**
     * Returns the fewest coins that add up to total, in any order. Each coin can be used any number of times.
     * Throws IllegalArgumentException if total cannot be paid.
     */
    public static List<Integer> change(int[] coins, int total) {
        throw new UnsupportedOperationException("not implemented");
    }
}
