public class Stairs {
    /**
     * Returns how many sequences of strides add up to exactly height.
     * Each stride can be used any number of times, and their order matters.
     */
    public static long stairs(int height, int[] strides) {
        throw new UnsupportedOperationException("not implemented");
    }
}
