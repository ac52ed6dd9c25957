import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

public class MazeShortest {
    record Cell(int row, int column) {}

    static final int[][] MOVES = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    /** Cells leave the queue in order of their distance, so the first way to reach a cell is a shortest one. */
    public static List<int[]> shortestPath(int[][] maze) {
        Cell start = new Cell(0, 0), exit = new Cell(maze.length - 1, maze[0].length - 1);
        if (!isOpen(maze, start)) {
            throw new IllegalArgumentException("the start is a wall");
        }
        Map<Cell, Cell> cameFrom = new HashMap<>();
        cameFrom.put(start, null);
        Queue<Cell> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty()) {
            Cell here = queue.remove();
            if (here.equals(exit)) {
                return pathTo(exit, cameFrom);
            }
            for (int[] move : MOVES) {
                Cell next = new Cell(here.row + move[0], here.column + move[1]);
                if (isOpen(maze, next) && !cameFrom.containsKey(next)) {
                    cameFrom.put(next, here);
                    queue.add(next);
                }
            }
        }
        throw new IllegalArgumentException("the maze has no path");
    }

    static boolean isOpen(int[][] maze, Cell cell) {
        boolean inside = cell.row >= 0 && cell.row < maze.length && cell.column >= 0 && cell.column < maze[0].length;
        return inside && maze[cell.row][cell.column] == 0;
    }

    /** Follows cameFrom back to the start, and turns the result around. */
    static List<int[]> pathTo(Cell end, Map<Cell, Cell> cameFrom) {
        List<int[]> path = new ArrayList<>();
        for (Cell cell = end; cell != null; cell = cameFrom.get(cell)) {
            path.add(new int[] {cell.row, cell.column});
        }
        Collections.reverse(path);
        return path;
    }
}
