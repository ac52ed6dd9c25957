import java.util.List;

public class MazeShortest {
    /**
     * Returns a shortest path of {row, column} cells from the top left of the maze to the bottom right.
     * 0 is open and 1 is a wall. Throws IllegalArgumentException if there is no path.
     */
    public static List<int[]> shortestPath(int[][] maze) {
        throw new UnsupportedOperationException("not implemented");
    }
}
