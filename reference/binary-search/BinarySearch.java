public class BinarySearch {
    /** Returns the index of each target in numbers, or -1. */
    public static int[] search(long[] numbers, long[] targets) {
        int[] indexes = new int[targets.length];
        for (int i = 0; i < targets.length; i++) {
            indexes[i] = find(numbers, targets[i]);
        }
        return indexes;
    }

    /** Halves the part from low to high, both included, that can hold target. */
    static int find(long[] numbers, long target) {
        int low = 0, high = numbers.length - 1;
        while (low <= high) {
            int middle = (low + high) / 2;
            if (numbers[middle] < target) {
                low = middle + 1;
            } else if (numbers[middle] > target) {
                high = middle - 1;
            } else {
                return middle;
            }
        }
        return -1;
    }
}
