public class Check {
    /** Accepts any order that has each course once, after the courses that it needs. */
    public static void check(int[][] needs, long[] got, long[] want) {
        if (got.length != needs.length) {
            throw new IllegalArgumentException("the order has length " + got.length + ", not " + needs.length);
        }
        boolean[] taken = new boolean[needs.length];
        for (long number : got) {
            if (number < 0 || number >= needs.length) {
                throw new IllegalArgumentException("there is no course " + number);
            }
            int course = (int) number;
            if (taken[course]) {
                throw new IllegalArgumentException("course " + course + " is taken twice");
            }
            for (int need : needs[course]) {
                if (!taken[need]) {
                    throw new IllegalArgumentException(
                            "course " + course + " needs course " + need + ", which has not been taken yet");
                }
            }
            taken[course] = true;
        }
    }
}
