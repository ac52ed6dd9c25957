import java.util.HashMap;
import java.util.Map;

public class GridPaths {
    record Cell(int row, int column) {}

    /** Counts the paths to the last cell, working out each cell's count only once. */
    public static long gridPaths(String[] grid) {
        return pathsFrom(grid, 0, 0, new HashMap<>());
    }

    static long pathsFrom(String[] grid, int row, int column, Map<Cell, Long> memo) {
        int rows = grid.length, columns = grid[0].length();
        if (row == rows || column == columns || grid[row].charAt(column) == '#') {
            return 0;
        }
        if (row == rows - 1 && column == columns - 1) {
            return 1;
        }
        Cell cell = new Cell(row, column);
        if (!memo.containsKey(cell)) {
            memo.put(cell, pathsFrom(grid, row + 1, column, memo) + pathsFrom(grid, row, column + 1, memo));
        }
        return memo.get(cell);
    }
}
