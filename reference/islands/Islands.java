public class Islands {
    /** Counts each island at its first square, and sinks it so that it is not counted again. */
    public static int islands(int[][] grid) {
        int count = 0;
        for (int row = 0; row < grid.length; row++) {
            for (int column = 0; column < grid[row].length; column++) {
                if (grid[row][column] == 1) {
                    count++;
                    sink(grid, row, column);
                }
            }
        }
        return count;
    }

    /** Turns a square of land, and the land that is joined to it, into water. */
    static void sink(int[][] grid, int row, int column) {
        if (row < 0 || row >= grid.length || column < 0 || column >= grid[row].length || grid[row][column] == 0) {
            return;
        }
        grid[row][column] = 0;
        sink(grid, row - 1, column);
        sink(grid, row, column - 1);
        sink(grid, row + 1, column);
        sink(grid, row, column + 1);
    }
}
