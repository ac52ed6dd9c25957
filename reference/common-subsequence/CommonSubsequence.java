public class CommonSubsequence {
    /** Returns a longest common subsequence, by walking through a table of lengths. */
    public static String commonSubsequence(String a, String b) {
        // length[i][j] is the best length for a from position i on and b from position j on.
        int[][] length = new int[a.length() + 1][b.length() + 1];
        for (int i = a.length() - 1; i >= 0; i--) {
            for (int j = b.length() - 1; j >= 0; j--) {
                if (a.charAt(i) == b.charAt(j)) {
                    length[i][j] = 1 + length[i + 1][j + 1];
                } else {
                    length[i][j] = Math.max(length[i + 1][j], length[i][j + 1]);
                }
            }
        }
        StringBuilder common = new StringBuilder();
        int i = 0, j = 0;
        while (i < a.length() && j < b.length()) {
            if (a.charAt(i) == b.charAt(j)) {
                common.append(a.charAt(i));
                i++;
                j++;
            } else if (length[i + 1][j] >= length[i][j + 1]) {
                i++;
            } else {
                j++;
            }
        }
        return common.toString();
    }
}
