import java.util.Collections;
import java.util.List;

public class SortInPlace {
    /** Arranges the numbers as a heap, and moves its top to the end again and again. */
    public static void sortInPlace(List<Long> numbers) {
        for (int i = numbers.size() / 2 - 1; i >= 0; i--) {
            sink(numbers, i, numbers.size());
        }
        for (int end = numbers.size() - 1; end > 0; end--) {
            Collections.swap(numbers, 0, end);
            sink(numbers, 0, end);
        }
    }

    static void sink(List<Long> heap, int parent, int size) {
        int child = 2 * parent + 1;
        if (child + 1 < size && heap.get(child + 1) > heap.get(child)) {
            child++;
        }
        if (child < size && heap.get(child) > heap.get(parent)) {
            Collections.swap(heap, parent, child);
            sink(heap, child, size);
        }
    }
}
