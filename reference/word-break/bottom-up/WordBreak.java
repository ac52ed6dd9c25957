import java.util.List;

public class WordBreak {
    /** Finds out for each beginning of the text whether it can be cut, the shortest first. */
    public static boolean wordBreak(String text, List<String> words) {
        boolean[] breaks = new boolean[text.length() + 1];
        breaks[0] = true;
        for (int end = 1; end <= text.length(); end++) {
            for (int start = 0; start < end; start++) {
                breaks[end] |= breaks[start] && words.contains(text.substring(start, end));
            }
        }
        return breaks[text.length()];
    }
}
