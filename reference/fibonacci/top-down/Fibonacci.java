import java.util.HashMap;
import java.util.Map;

public class Fibonacci {
    /** Recurses, and keeps each result in a memo. */
    public static long fibonacci(int n) {
        return lookUp(n, new HashMap<>());
    }

    static long lookUp(int n, Map<Integer, Long> memo) {
        if (n < 2) {
            return n;
        }
        if (!memo.containsKey(n)) {
            memo.put(n, lookUp(n - 1, memo) + lookUp(n - 2, memo));
        }
        return memo.get(n);
    }
}
