import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

public class MazePath {
    /** Keeps the path on a stack, and walls up each cell on entering it. */
    public static List<int[]> mazePath(int[][] maze) {
        Deque<int[]> stack = new ArrayDeque<>();
        if (maze[0][0] == 0) {
            stack.addLast(new int[] {0, 0});
        }
        while (!stack.isEmpty()) {
            int row = stack.getLast()[0], column = stack.getLast()[1];
            if (row == maze.length - 1 && column == maze[0].length - 1) {
                return new ArrayList<>(stack);
            }
            maze[row][column] = 1;
            Arrays.stream(new int[][] {{row - 1, column}, {row, column - 1}, {row, column + 1}, {row + 1, column}})
                    .filter(cell -> isOpen(maze, cell[0], cell[1]))
                    .findFirst()
                    .ifPresentOrElse(stack::addLast, stack::removeLast);
        }
        throw new IllegalArgumentException("the maze has no path");
    }

    static boolean isOpen(int[][] maze, int row, int column) {
        return row >= 0 && row < maze.length && column >= 0 && column < maze[0].length && maze[row][column] == 0;
    }
}
