import java.util.List;

public class CourseOrder {
    /**
     * Returns all courses in an order where each course c comes after those in needs[c].
     * Throws IllegalArgumentException if there is no such order.
     */
    public static List<Integer> courseOrder(int[][] needs) {
        throw new UnsupportedOperationException("not implemented");
    }
}
