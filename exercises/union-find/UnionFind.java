/** Keeps items in sets that can be joined. */
class Sets {
    // Add the fields that you need.

    /** Puts each of the items from 0 to n - 1 in a set of its own. */
    Sets(int n) {
        throw new UnsupportedOperationException("not implemented");
    }

    /** Joins the sets of a and b, and tells whether those were two. */
    boolean union(int a, int b) {
        throw new UnsupportedOperationException("not implemented");
    }

    /** Tells whether a and b are in the same set. */
    boolean connected(int a, int b) {
        throw new UnsupportedOperationException("not implemented");
    }

    /** Returns how many sets there are. */
    int count() {
        throw new UnsupportedOperationException("not implemented");
    }
}
