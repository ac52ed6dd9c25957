import java.util.ArrayList;
import java.util.List;

public class MazePath {
    /** Avoids only the cells of the current path. */
    public static List<int[]> mazePath(int[][] maze) {
        List<int[]> path = new ArrayList<>();
        if (!walk(maze, 0, 0, new boolean[maze.length][maze[0].length], path)) {
            throw new IllegalArgumentException("the maze has no path");
        }
        return path;
    }

    /** Extends the path through this cell to the exit, if it can. */
    static boolean walk(int[][] maze, int row, int column, boolean[][] visited, List<int[]> path) {
        boolean inside = row >= 0 && row < maze.length && column >= 0 && column < maze[0].length;
        if (!inside || maze[row][column] == 1 || visited[row][column]) {
            return false;
        }
        visited[row][column] = true;
        path.add(new int[] {row, column});
        if (row == maze.length - 1 && column == maze[0].length - 1) {
            return true;
        }
        for (int[] move : new int[][] {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
            if (walk(maze, row + move[0], column + move[1], visited, path)) {
                return true;
            }
        }
        visited[row][column] = false;
        path.remove(path.size() - 1);
        return false;
    }
}
