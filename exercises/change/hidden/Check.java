import java.util.List;

public class Check {
    /** Accepts any list of the given coins that pays total and is no longer than want. */
    public static void check(List<Long> coins, long total, long[] got, long[] want) {
        long paid = 0;
        for (long coin : got) {
            if (!coins.contains(coin)) {
                throw new IllegalArgumentException("there is no coin of " + coin);
            }
            paid += coin;
        }
        if (paid != total) {
            throw new IllegalArgumentException("the coins add up to " + paid + ", not " + total);
        }
        if (got.length > want.length) {
            throw new IllegalArgumentException("that is " + got.length + " coins, but it can be done with " + want.length);
        }
    }
}
