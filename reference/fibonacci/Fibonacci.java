public class Fibonacci {
    /** Each number needs only the two before it, so this walks upwards and keeps just those. */
    public static long fibonacci(int n) {
        long current = 0, next = 1;
        for (int i = 0; i < n; i++) {
            long sum = current + next;
            current = next;
            next = sum;
        }
        return current;
    }
}
