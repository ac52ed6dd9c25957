public class EditDistance {
    /** Tries all three edits at every mismatch. */
    public static int editDistance(String a, String b) {
        return edits(a, b, a.length(), b.length());
    }

    static int edits(String a, String b, int i, int j) {
        if (i == 0 || j == 0) {
            return i + j;
        }
        if (a.charAt(i - 1) == b.charAt(j - 1)) {
            return edits(a, b, i - 1, j - 1);
        }
        return 1 + Math.min(Math.min(edits(a, b, i - 1, j), edits(a, b, i, j - 1)), edits(a, b, i - 1, j - 1));
    }
}
