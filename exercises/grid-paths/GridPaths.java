public class GridPaths {
    /**
     * Counts the paths from the top left cell to the bottom right cell.
     * A path moves only right or down, and never touches a wall (#).
     */
    public static long gridPaths(String[] grid) {
        throw new UnsupportedOperationException("not implemented");
    }
}
