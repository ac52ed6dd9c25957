/** Keeps each set as a tree, which is known by its root. */
class Sets {
    private final int[] parents;
    private final int[] sizes; // of the tree under each root
    private int count;

    /** Makes each item a root. */
    Sets(int n) {
        parents = new int[n];
        sizes = new int[n];
        count = n;
        for (int item = 0; item < n; item++) {
            parents[item] = item;
            sizes[item] = 1;
        }
    }

    private int root(int item) {
        while (parents[item] != item) {
            item = parents[item];
        }
        return item;
    }

    /** Hangs the smaller tree under the larger, so that none gets deep. */
    boolean union(int a, int b) {
        int first = root(a), second = root(b);
        if (first == second) {
            return false;
        }
        int smaller = sizes[first] <= sizes[second] ? first : second;
        int larger = smaller == first ? second : first;
        parents[smaller] = larger;
        sizes[larger] += sizes[smaller];
        count--;
        return true;
    }

    boolean connected(int a, int b) {
        return root(a) == root(b);
    }

    int count() {
        return count;
    }
}
