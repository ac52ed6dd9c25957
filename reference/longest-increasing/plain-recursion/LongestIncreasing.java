public class LongestIncreasing {
    /** Tries every increasing subsequence. */
    public static int longestIncreasing(int[] numbers) {
        return longest(numbers, 0, -1);
    }

    /** Goes on from position i. last is the position taken last, or -1. */
    static int longest(int[] numbers, int i, int last) {
        if (i == numbers.length) {
            return 0;
        }
        int length = longest(numbers, i + 1, last);
        if (last < 0 || numbers[last] < numbers[i]) {
            length = Math.max(length, 1 + longest(numbers, i + 1, i));
        }
        return length;
    }
}
