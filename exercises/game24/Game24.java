public class Game24 {
    /**
     * Returns an expression worth exactly 24 that uses each of the four cards once, such as "(6 - 1) * 3 + 9".
     * Throws IllegalArgumentException if there is none.
     */
    public static String game24(int[] cards) {
        throw new UnsupportedOperationException("not implemented");
    }
}
