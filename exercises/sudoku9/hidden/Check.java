public class Check {
    /** Accepts any full board that keeps the givens and repeats no digit in a row, a column or a box. */
    public static void check(int[][] board, long[][] got, long[][] want) {
        if (got.length != 9) {
            throw new IllegalArgumentException("the board should have 9 rows, not " + got.length);
        }
        for (int row = 0; row < 9; row++) {
            if (got[row].length != 9) {
                throw new IllegalArgumentException("row " + row + " should have 9 cells, not " + got[row].length);
            }
            for (int column = 0; column < 9; column++) {
                long given = board[row][column], digit = got[row][column];
                if (given != 0 && digit != given) {
                    throw new IllegalArgumentException(
                            name(row, column) + " was given as " + given + ", but now holds " + digit);
                }
                if (digit == 0) {
                    throw new IllegalArgumentException(name(row, column) + " is still empty");
                }
                if (digit < 1 || digit > 9) {
                    throw new IllegalArgumentException(
                            name(row, column) + " holds " + digit + ", which is not a digit from 1 to 9");
                }
            }
        }
        // Givens never clash with each other, so the cell to blame is a filled one.
        for (int cell = 0; cell < 81; cell++) {
            int row = cell / 9, column = cell % 9;
            String place = board[row][column] == 0 ? clash(got, row, column) : null;
            if (place != null) {
                throw new IllegalArgumentException(
                        name(row, column) + " holds " + got[row][column] + ", and so does another cell in its " + place);
            }
        }
    }

    static String name(int row, int column) {
        return "[" + row + ", " + column + "]";
    }

    /** Names where the cell's digit appears again, or returns null. */
    static String clash(long[][] board, int row, int column) {
        long digit = board[row][column];
        for (int i = 0; i < 9; i++) {
            int r = row / 3 * 3 + i / 3, c = column / 3 * 3 + i % 3;
            if (i != column && board[row][i] == digit) {
                return "row";
            } else if (i != row && board[i][column] == digit) {
                return "column";
            } else if (r != row && c != column && board[r][c] == digit) {
                return "box";
            }
        }
        return null;
    }
}
