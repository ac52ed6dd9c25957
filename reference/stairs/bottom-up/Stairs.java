import java.util.List;

public class Stairs {
    /** Fills a table of the ways to reach each stair, from the bottom. */
    public static long stairs(int height, List<Integer> strides) {
        long[] ways = new long[height + 1];
        ways[0] = 1;
        for (int stair = 1; stair <= height; stair++) {
            for (int stride : strides) {
                if (stride <= stair) {
                    ways[stair] += ways[stair - stride];
                }
            }
        }
        return ways[height];
    }
}
