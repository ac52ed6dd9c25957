public class Stairs {
    /** Climbs every way to the top. */
    public static long stairs(int height, int[] strides) {
        if (height == 0) {
            return 1;
        }
        long count = 0;
        for (int stride : strides) {
            if (stride <= height) {
                count += stairs(height - stride, strides);
            }
        }
        return count;
    }
}
