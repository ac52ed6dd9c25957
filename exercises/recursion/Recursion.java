import java.util.List;

public class Recursion {
    /** Returns the sum of the decimal digits of n. */
    public static long digitSum(long n) {
        throw new UnsupportedOperationException("not implemented");
    }

    /** Returns base multiplied by itself exponent times. */
    public static long power(long base, int exponent) {
        throw new UnsupportedOperationException("not implemented");
    }

    /** Returns text from its last letter to its first. */
    public static String reverse(String text) {
        throw new UnsupportedOperationException("not implemented");
    }

    /** Returns how many of the numbers are equal to target. */
    public static int count(List<Integer> numbers, int target) {
        throw new UnsupportedOperationException("not implemented");
    }
}
