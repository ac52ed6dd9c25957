import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

public class CourseOrder {
    /** Takes a course as soon as it waits for no other. */
    public static List<Integer> courseOrder(int[][] needs) {
        int[] waiting = new int[needs.length]; // how many courses each still waits for
        List<List<Integer>> neededBy = new ArrayList<>(); // the courses that wait for each
        for (int course = 0; course < needs.length; course++) {
            neededBy.add(new ArrayList<>());
        }
        Queue<Integer> ready = new ArrayDeque<>();
        for (int course = 0; course < needs.length; course++) {
            waiting[course] = needs[course].length;
            if (waiting[course] == 0) {
                ready.add(course);
            }
            for (int need : needs[course]) {
                neededBy.get(need).add(course);
            }
        }
        List<Integer> order = new ArrayList<>();
        while (!ready.isEmpty()) {
            int course = ready.remove();
            order.add(course);
            for (int later : neededBy.get(course)) {
                waiting[later]--;
                if (waiting[later] == 0) {
                    ready.add(later);
                }
            }
        }
        if (order.size() < needs.length) {
            throw new IllegalArgumentException("some courses need each other");
        }
        return order;
    }
}
