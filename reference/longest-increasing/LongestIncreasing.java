public class LongestIncreasing {
    /** Returns the length of the longest increasing subsequence. */
    public static int longestIncreasing(int[] numbers) {
        // ending[i] is the length of the longest one that ends with numbers[i].
        int[] ending = new int[numbers.length];
        int longest = 0;
        for (int i = 0; i < numbers.length; i++) {
            ending[i] = 1;
            for (int j = 0; j < i; j++) {
                if (numbers[j] < numbers[i]) {
                    ending[i] = Math.max(ending[i], ending[j] + 1);
                }
            }
            longest = Math.max(longest, ending[i]);
        }
        return longest;
    }
}
