public class GridPaths {
    /** Follows every path to its end. */
    public static long gridPaths(String[] grid) {
        return pathsFrom(grid, 0, 0);
    }

    static long pathsFrom(String[] grid, int row, int column) {
        int rows = grid.length, columns = grid[0].length();
        if (row == rows || column == columns || grid[row].charAt(column) == '#') {
            return 0;
        }
        if (row == rows - 1 && column == columns - 1) {
            return 1;
        }
        return pathsFrom(grid, row + 1, column) + pathsFrom(grid, row, column + 1);
    }
}
