import java.util.Scanner;

public class KnightMoves {
    public static void main(String[] args) {
        try (Scanner in = new Scanner(System.in)) {
            String[] board = new String[in.nextInt()];
            in.nextInt(); // the number of columns
            for (int row = 0; row < board.length; row++) {
                board[row] = in.next();
            }
            System.out.println(fewestMoves(board));
        }
    }

    /** Returns the fewest moves from K to T, or -1 if there is no way. */
    static int fewestMoves(String[] board) {
        throw new UnsupportedOperationException("not implemented");
    }
}
