import java.util.Arrays;

public class SortInPlace {
    /** Sorts a copy of each half, and merges the two back into numbers. */
    public static void sortInPlace(long[] numbers) {
        if (numbers.length < 2) {
            return;
        }
        long[] left = Arrays.copyOfRange(numbers, 0, numbers.length / 2);
        long[] right = Arrays.copyOfRange(numbers, left.length, numbers.length);
        sortInPlace(left);
        sortInPlace(right);
        int i = 0, j = 0;
        while (i + j < numbers.length) {
            if (j == right.length || i < left.length && left[i] <= right[j]) {
                numbers[i + j] = left[i];
                i++;
            } else {
                numbers[i + j] = right[j];
                j++;
            }
        }
    }
}
