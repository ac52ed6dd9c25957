public class SubsetSum {
    /** Tries every way to pick. */
    public static boolean subsetSum(int[] numbers, int target) {
        return reaches(numbers, 0, target);
    }

    static boolean reaches(int[] numbers, int i, int left) {
        if (left == 0) {
            return true;
        }
        if (left < 0 || i == numbers.length) {
            return false;
        }
        return reaches(numbers, i + 1, left - numbers[i]) || reaches(numbers, i + 1, left);
    }
}
