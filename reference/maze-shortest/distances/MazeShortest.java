import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class MazeShortest {
    /** Spreads distances out from the exit, then walks downhill from the start. */
    public static List<List<Integer>> shortestPath(int[][] maze) {
        int rows = maze.length, columns = maze[0].length;
        Map<List<Integer>, Integer> distances = new HashMap<>();
        List<List<Integer>> wave = List.of(List.of(rows - 1, columns - 1));
        for (int distance = 0; !wave.isEmpty(); distance++) {
            List<List<Integer>> next = new ArrayList<>();
            for (List<Integer> cell : wave) {
                int r = cell.get(0), c = cell.get(1);
                if (r >= 0 && r < rows && c >= 0 && c < columns && maze[r][c] == 0 && distances.putIfAbsent(cell, distance) == null) {
                    next.addAll(around(cell));
                }
            }
            wave = next;
        }
        List<Integer> here = List.of(0, 0);
        if (!distances.containsKey(here)) {
            throw new IllegalArgumentException("the maze has no path");
        }
        List<List<Integer>> path = new ArrayList<>(List.of(here));
        while (distances.get(here) > 0) {
            here = Collections.min(around(here), Comparator.comparing(cell -> distances.getOrDefault(cell, Integer.MAX_VALUE)));
            path.add(here);
        }
        return path;
    }

    static List<List<Integer>> around(List<Integer> cell) {
        int r = cell.get(0), c = cell.get(1);
        return List.of(List.of(r - 1, c), List.of(r, c - 1), List.of(r + 1, c), List.of(r, c + 1));
    }
}
