public class EditDistance {
    /** Returns the fewest edits that turn a into b. An edit inserts, deletes or replaces one letter. */
    public static int editDistance(String a, String b) {
        throw new UnsupportedOperationException("not implemented");
    }
}
