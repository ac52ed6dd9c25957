import java.util.ArrayList;
import java.util.List;

public class Permutations {
    /** Returns every number of the given length that uses no digit twice. */
    public static List<Integer> permutations(int[] digits, int length) {
        List<Integer> numbers = new ArrayList<>();
        extend(0, length, digits, new boolean[10], numbers);
        return numbers;
    }

    /** Adds to numbers every way to fill that many more places after number. */
    static void extend(int number, int places, int[] digits, boolean[] used, List<Integer> numbers) {
        if (places == 0) {
            numbers.add(number);
            return;
        }
        for (int digit : digits) {
            if (!used[digit]) {
                used[digit] = true;
                extend(number * 10 + digit, places - 1, digits, used, numbers);
                used[digit] = false; // free it for the next number
            }
        }
    }
}
