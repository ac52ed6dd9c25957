import java.util.HashMap;
import java.util.Map;

public class Stairs {
    /** Adds up the ways after each first stride, and works out each height only once. */
    public static long stairs(int height, int[] strides) {
        return ways(height, strides, new HashMap<>());
    }

    /** Returns the number of ways up the stairs that are left. */
    static long ways(int left, int[] strides, Map<Integer, Long> memo) {
        if (left == 0) {
            return 1;
        }
        if (memo.containsKey(left)) {
            return memo.get(left);
        }
        long count = 0;
        for (int stride : strides) {
            if (stride <= left) {
                count += ways(left - stride, strides, memo);
            }
        }
        memo.put(left, count);
        return count;
    }
}
