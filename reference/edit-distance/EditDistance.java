public class EditDistance {
    /** Returns the fewest edits that turn a into b, solving shorter beginnings first. */
    public static int editDistance(String a, String b) {
        // edits[i][j] is the fewest edits that turn the first i letters of a into the first j of b.
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j; // insert or delete every letter
                } else if (a.charAt(i - 1) == b.charAt(j - 1)) {
                    edits[i][j] = edits[i - 1][j - 1];
                } else { // delete, insert or replace
                    edits[i][j] = 1 + Math.min(Math.min(edits[i - 1][j], edits[i][j - 1]), edits[i - 1][j - 1]);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
