public class MostFrequent {
    public record Result(long value, int count) {}

    /** Reads the whole list again for each item. */
    public static Result mostFrequent(long[] items) {
        Result best = new Result(0, 0);
        for (long item : items) {
            int count = 0;
            for (long other : items) {
                if (other == item) {
                    count++;
                }
            }
            if (count > best.count || count == best.count && item < best.value) {
                best = new Result(item, count);
            }
        }
        return best;
    }
}
