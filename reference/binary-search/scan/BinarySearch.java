import java.util.ArrayList;
import java.util.List;

public class BinarySearch {
    /** Goes through the numbers from the start for each target. */
    public static List<Integer> search(List<Long> numbers, List<Long> targets) {
        List<Integer> indexes = new ArrayList<>();
        for (Long target : targets) {
            indexes.add(numbers.indexOf(target));
        }
        return indexes;
    }
}
