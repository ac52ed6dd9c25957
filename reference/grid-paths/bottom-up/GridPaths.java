import java.util.List;

public class GridPaths {
    /** Keeps the number of paths to each cell of one row, and moves that row down. */
    public static long gridPaths(List<String> grid) {
        int columns = grid.get(0).length();
        long[] paths = new long[columns + 1]; // one more, for the edge to the left
        paths[1] = 1;
        for (String row : grid) {
            for (int column = 0; column < columns; column++) {
                paths[column + 1] = row.charAt(column) == '#' ? 0 : paths[column + 1] + paths[column];
            }
        }
        return paths[columns];
    }
}
