import java.util.ArrayList;
import java.util.List;

public class MazeShortest {
    /** Walks every path and keeps the shortest. */
    public static List<int[]> shortestPath(int[][] maze) {
        List<int[]> best = new ArrayList<>();
        walk(maze, 0, 0, new ArrayList<>(), best);
        if (best.isEmpty()) {
            throw new IllegalArgumentException("the maze has no path");
        }
        return best;
    }

    static void walk(int[][] maze, int row, int column, List<int[]> path, List<int[]> best) {
        if (row < 0 || row >= maze.length || column < 0 || column >= maze[0].length || maze[row][column] == 1) {
            return;
        }
        path.add(new int[] {row, column});
        if (row < maze.length - 1 || column < maze[0].length - 1) {
            maze[row][column] = 1;
            walk(maze, row + 1, column, path, best);
            walk(maze, row, column + 1, path, best);
            walk(maze, row - 1, column, path, best);
            walk(maze, row, column - 1, path, best);
            maze[row][column] = 0;
        } else if (best.isEmpty() || path.size() < best.size()) {
            best.clear();
            best.addAll(path);
        }
        path.remove(path.size() - 1);
    }
}
