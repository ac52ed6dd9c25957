public class Recursion {
    /** Adds the last digit to the sum of the others. */
    public static long digitSum(long n) {
        return n < 10 ? n : digitSum(n / 10) + n % 10;
    }

    /** Squares the power of half the exponent. */
    public static long power(long base, int exponent) {
        if (exponent == 0) {
            return 1;
        }
        long half = power(base, exponent / 2);
        return half * half * (exponent % 2 == 1 ? base : 1);
    }

    /** Reverses each half, and lets them change places. */
    public static String reverse(String text) {
        int half = text.length() / 2;
        return half == 0 ? text : reverse(text.substring(half)) + reverse(text.substring(0, half));
    }

    /** Counts in each half. */
    public static int count(int[] numbers, int target) {
        return countBetween(numbers, target, 0, numbers.length);
    }

    static int countBetween(int[] numbers, int target, int start, int stop) {
        if (stop - start <= 1) {
            return start < stop && numbers[start] == target ? 1 : 0;
        }
        int half = (start + stop) / 2;
        return countBetween(numbers, target, start, half) + countBetween(numbers, target, half, stop);
    }
}
