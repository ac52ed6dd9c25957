import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

public class CourseOrder {
    /** Takes each course after taking, in the same way, all that it needs. */
    public static List<Integer> courseOrder(int[][] needs) {
        Set<Integer> started = new HashSet<>(), taken = new LinkedHashSet<>();
        for (int course = 0; course < needs.length; course++) {
            take(course, needs, started, taken);
        }
        return new ArrayList<>(taken);
    }

    static void take(int course, int[][] needs, Set<Integer> started, Set<Integer> taken) {
        if (taken.contains(course)) {
            return;
        }
        if (!started.add(course)) {
            throw new IllegalArgumentException("some courses need each other");
        }
        for (int need : needs[course]) {
            take(need, needs, started, taken);
        }
        taken.add(course);
    }
}
