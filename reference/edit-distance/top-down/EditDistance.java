import java.util.HashMap;
import java.util.Map;

public class EditDistance {
    /** Recurses, with a memo on the two positions. */
    public static int editDistance(String a, String b) {
        return edits(a, b, a.length(), b.length(), new HashMap<>());
    }

    static int edits(String a, String b, int i, int j, Map<String, Integer> memo) {
        if (i == 0 || j == 0) {
            return i + j;
        }
        String key = i + "," + j;
        if (!memo.containsKey(key)) {
            int replace = edits(a, b, i - 1, j - 1, memo) + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
            memo.put(key, Math.min(replace, 1 + Math.min(edits(a, b, i - 1, j, memo), edits(a, b, i, j - 1, memo))));
        }
        return memo.get(key);
    }
}
