public class WordBreak {
    /** Tells whether text can be cut into pieces that are all in words. Each word can be used any number of times. */
    public static boolean wordBreak(String text, String[] words) {
        throw new UnsupportedOperationException("not implemented");
    }
}
