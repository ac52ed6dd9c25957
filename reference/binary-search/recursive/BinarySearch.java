import java.util.Arrays;

public class BinarySearch {
    /** Narrows the range down to one number by recursion, and only then compares it. */
    public static int[] search(long[] numbers, long[] targets) {
        return Arrays.stream(targets).mapToInt(target -> find(numbers, target, 0, numbers.length)).toArray();
    }

    static int find(long[] numbers, long target, int start, int stop) {
        if (stop - start <= 1) {
            return start < stop && numbers[start] == target ? start : -1;
        }
        int half = (start + stop) / 2;
        return target < numbers[half] ? find(numbers, target, start, half) : find(numbers, target, half, stop);
    }
}
