import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

public class Sudoku4 {
    /** Extends every partial solution by a whole row in each round. */
    public static List<List<int[]>> sudoku4(int[][] board) {
        List<List<int[]>> partial = List.of(List.of());
        for (int[] given : board) {
            List<List<int[]>> longer = new ArrayList<>();
            for (int[] row : rowsFor(given)) {
                for (List<int[]> above : partial) {
                    if (fits(above, row)) {
                        List<int[]> rows = new ArrayList<>(above);
                        rows.add(row);
                        longer.add(rows);
                    }
                }
            }
            partial = longer;
        }
        return partial;
    }

    /** Returns the orders of the four digits that keep the given ones. */
    static List<int[]> rowsFor(int[] given) {
        return IntStream.range(0, 256)
                .mapToObj(n -> new int[] {1 + n % 4, 1 + n / 4 % 4, 1 + n / 16 % 4, 1 + n / 64})
                .filter(row -> Arrays.stream(row).distinct().count() == 4)
                .filter(row -> IntStream.range(0, 4).allMatch(c -> given[c] == 0 || given[c] == row[c]))
                .toList();
    }

    static boolean fits(List<int[]> above, int[] row) {
        for (int r = 0; r < above.size(); r++) {
            boolean sameBoxes = r / 2 == above.size() / 2;
            for (int c = 0; c < 4; c++) {
                if (above.get(r)[c] == row[c] || sameBoxes && above.get(r)[c ^ 1] == row[c]) {
                    return false;
                }
            }
        }
        return true;
    }
}
