import java.util.List;
import java.util.TreeSet;

public class LongestIncreasing {
    /** Keeps the smallest number that can end a subsequence of each length. */
    public static int longestIncreasing(List<Integer> numbers) {
        TreeSet<Integer> ends = new TreeSet<>();
        for (int number : numbers) {
            Integer beaten = ends.ceiling(number);
            if (beaten != null) {
                ends.remove(beaten);
            }
            ends.add(number);
        }
        return ends.size();
    }
}
