public class Islands {
    /** Returns how many islands grid has. 1 is land and 0 is water, and land is joined up, down, left and right. */
    public static int islands(int[][] grid) {
        throw new UnsupportedOperationException("not implemented");
    }
}
