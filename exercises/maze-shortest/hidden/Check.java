import java.util.HashSet;
import java.util.Set;

public class Check {
    record Cell(long row, long column) {
        @Override
        public String toString() {
            return "[" + row + ", " + column + "]";
        }
    }

    /** Accepts any path through open cells from corner to corner that is no longer than want. */
    public static void check(int[][] maze, long[][] got, long[][] want) {
        if (got.length == 0) {
            throw new IllegalArgumentException("the path is empty");
        }
        Cell exit = new Cell(maze.length - 1, maze[0].length - 1), last = null;
        Set<Cell> visited = new HashSet<>();
        for (int step = 0; step < got.length; step++) {
            if (got[step].length != 2) {
                throw new IllegalArgumentException(
                        "each cell of the path should be 2 numbers, a row and a column, but one has " + got[step].length);
            }
            Cell here = new Cell(got[step][0], got[step][1]);
            String move = "step " + step + " to " + here;
            if (last == null && !here.equals(new Cell(0, 0))) {
                throw new IllegalArgumentException("the path starts at " + here + ", not in the top left corner");
            }
            if (here.row < 0 || here.row > exit.row || here.column < 0 || here.column > exit.column) {
                throw new IllegalArgumentException(move + " leaves the maze");
            }
            if (maze[(int) here.row][(int) here.column] != 0) {
                throw new IllegalArgumentException(move + " goes through a wall");
            }
            if (!visited.add(here)) {
                throw new IllegalArgumentException(move + " visits that cell a second time");
            }
            if (last != null && Math.abs(here.row - last.row) + Math.abs(here.column - last.column) != 1) {
                throw new IllegalArgumentException(move + " is a jump: the cell before it is " + last);
            }
            last = here;
        }
        if (!exit.equals(last)) {
            throw new IllegalArgumentException("the path ends at " + last + ", not in the bottom right corner");
        }
        if (got.length > want.length) {
            throw new IllegalArgumentException(
                    "the path has " + got.length + " cells, but the shortest has " + want.length);
        }
    }
}
