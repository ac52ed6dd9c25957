import java.util.ArrayList;
import java.util.List;

public class Islands {
    record Square(int row, int column) {}

    /** Keeps the squares that it has seen in a list. */
    public static int islands(int[][] grid) {
        List<Square> seen = new ArrayList<>();
        int count = 0;
        for (int row = 0; row < grid.length; row++) {
            for (int column = 0; column < grid[row].length; column++) {
                if (mark(grid, row, column, seen)) {
                    count++;
                }
            }
        }
        return count;
    }

    /** Marks an island, and tells whether it was new. */
    static boolean mark(int[][] grid, int row, int column, List<Square> seen) {
        boolean inside = row >= 0 && row < grid.length && column >= 0 && column < grid[row].length;
        if (!inside || grid[row][column] == 0 || seen.contains(new Square(row, column))) {
            return false;
        }
        seen.add(new Square(row, column));
        mark(grid, row - 1, column, seen);
        mark(grid, row, column - 1, seen);
        mark(grid, row + 1, column, seen);
        mark(grid, row, column + 1, seen);
        return true;
    }
}
