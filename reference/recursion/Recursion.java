import java.util.List;

public class Recursion {
    /** Adds the last digit to the sum of the others. */
    public static long digitSum(long n) {
        if (n < 10) {
            return n;
        }
        return digitSum(n / 10) + n % 10;
    }

    /** Multiplies the next lower power by base. */
    public static long power(long base, int exponent) {
        if (exponent == 0) {
            return 1;
        }
        return base * power(base, exponent - 1);
    }

    /** Puts the first letter behind the reverse of the others. */
    public static String reverse(String text) {
        if (text.isEmpty()) {
            return "";
        }
        return reverse(text.substring(1)) + text.charAt(0);
    }

    /** Looks at the first number, and counts among the others. */
    public static int count(List<Integer> numbers, int target) {
        if (numbers.isEmpty()) {
            return 0;
        }
        int others = count(numbers.subList(1, numbers.size()), target);
        return numbers.get(0) == target ? 1 + others : others;
    }
}
