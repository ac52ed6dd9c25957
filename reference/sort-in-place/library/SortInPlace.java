import java.util.Arrays;

public class SortInPlace {
    /** Leaves the work to the library. */
    public static void sortInPlace(long[] numbers) {
        Arrays.sort(numbers);
    }
}
