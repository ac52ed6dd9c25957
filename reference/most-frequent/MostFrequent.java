import java.util.HashMap;
import java.util.Map;

public class MostFrequent {
    public record Result(long value, int count) {}

    /** Returns the most frequent value and its count. One pass counts every value at once. */
    public static Result mostFrequent(long[] items) {
        Map<Long, Integer> counts = new HashMap<>();
        for (long item : items) {
            counts.put(item, counts.getOrDefault(item, 0) + 1);
        }
        Result best = new Result(0, 0);
        for (long item : counts.keySet()) {
            int count = counts.get(item);
            if (count > best.count || count == best.count && item < best.value) {
                best = new Result(item, count);
            }
        }
        return best;
    }
}
