public class Fibonacci {
    /** Returns F(n), where F(0) is 0, F(1) is 1, and each later number is the sum of the two before it. */
    public static long fibonacci(int n) {
        throw new UnsupportedOperationException("not implemented");
    }
}
