import java.util.stream.IntStream;

/** Hangs one tree under the other whatever their sizes, so they can get deep. */
class Sets {
    private final int[] parents;
    private int count;

    Sets(int n) {
        parents = IntStream.range(0, n).toArray();
        count = n;
    }

    private int root(int item) {
        while (parents[item] != item) {
            item = parents[item];
        }
        return item;
    }

    boolean union(int a, int b) {
        int first = root(a), second = root(b);
        if (first == second) {
            return false;
        }
        parents[first] = second;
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
