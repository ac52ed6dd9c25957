import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

public class Islands {
    record Square(int row, int column) {}

    /** Spreads over each island with a queue, and keeps the squares that it has seen in a set. */
    public static int islands(int[][] grid) {
        Set<Square> seen = new HashSet<>();
        int count = 0;
        for (int row = 0; row < grid.length; row++) {
            for (int column = 0; column < grid[row].length; column++) {
                if (grid[row][column] == 1 && !seen.contains(new Square(row, column))) {
                    count++;
                    spread(grid, new Square(row, column), seen);
                }
            }
        }
        return count;
    }

    static void spread(int[][] grid, Square start, Set<Square> seen) {
        Queue<Square> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty()) {
            Square here = queue.remove();
            int r = here.row, c = here.column;
            if (r >= 0 && r < grid.length && c >= 0 && c < grid[r].length && grid[r][c] == 1 && seen.add(here)) {
                queue.addAll(List.of(new Square(r - 1, c), new Square(r + 1, c), new Square(r, c - 1), new Square(r, c + 1)));
            }
        }
    }
}
