public class CourseOrder {
    /** Looks through all of the courses for each one that is taken. */
    public static int[] courseOrder(int[][] needs) {
        int[] order = new int[needs.length];
        boolean[] taken = new boolean[needs.length];
        for (int i = 0; i < order.length; i++) {
            order[i] = findReady(needs, taken);
            taken[order[i]] = true;
        }
        return order;
    }

    static int findReady(int[][] needs, boolean[] taken) {
        for (int course = 0; course < needs.length; course++) {
            boolean ready = !taken[course];
            for (int need : needs[course]) {
                ready &= taken[need];
            }
            if (ready) {
                return course;
            }
        }
        throw new IllegalArgumentException("some courses need each other");
    }
}
