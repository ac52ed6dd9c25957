import java.util.HashMap;
import java.util.Map;

public class SubsetSum {
    record Key(int i, int left) {}

    /** Tells whether some numbers add up to target: each one is picked or left out. */
    public static boolean subsetSum(int[] numbers, int target) {
        return reaches(numbers, 0, target, new HashMap<>());
    }

    /** Tells whether the numbers from position i on can add up to left. */
    static boolean reaches(int[] numbers, int i, int left, Map<Key, Boolean> memo) {
        if (left == 0) {
            return true;
        }
        if (left < 0 || i == numbers.length) {
            return false;
        }
        Key key = new Key(i, left);
        if (!memo.containsKey(key)) {
            memo.put(key, reaches(numbers, i + 1, left - numbers[i], memo) || reaches(numbers, i + 1, left, memo));
        }
        return memo.get(key);
    }
}
