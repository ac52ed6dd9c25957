public class SudokuCount {
    /** Always goes on with the empty cell in which the fewest digits fit. */
    public static int countSolutions(int[][] board) {
        int best = -1, fewest = 0;
        for (int cell = 0; cell < 81; cell++) {
            if (board[cell / 9][cell % 9] == 0) {
                int digits = candidates(board, cell / 9, cell % 9);
                if (best < 0 || Integer.bitCount(digits) < Integer.bitCount(fewest)) {
                    best = cell;
                    fewest = digits;
                }
            }
        }
        if (best < 0) {
            return 1;
        }
        int total = 0;
        for (; fewest != 0; fewest &= fewest - 1) {
            board[best / 9][best % 9] = Integer.numberOfTrailingZeros(fewest);
            total += countSolutions(board);
        }
        board[best / 9][best % 9] = 0;
        return total;
    }

    /** Returns a number whose bit d is set if the digit d fits. */
    static int candidates(int[][] board, int row, int column) {
        int taken = 0;
        for (int i = 0; i < 9; i++) {
            taken |= 1 << board[row][i] | 1 << board[i][column] | 1 << board[row / 3 * 3 + i / 3][column / 3 * 3 + i % 3];
        }
        return ~taken & 0b11_1111_1110;
    }
}
