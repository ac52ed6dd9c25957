import java.util.Collections;
import java.util.List;

public class MostFrequent {
    public record Result(long value, int count) {}

    /** Sorts the items, which puts equal ones side by side, and finds the first longest run. */
    public static Result mostFrequent(List<Long> items) {
        Collections.sort(items);
        Result best = new Result(0, 0);
        int run = 0;
        for (int i = 0; i < items.size(); i++) {
            run = i > 0 && items.get(i).equals(items.get(i - 1)) ? run + 1 : 1;
            if (run > best.count) {
                best = new Result(items.get(i), run);
            }
        }
        return best;
    }
}
