package etude.harness;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Scanner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Does what solutions and the harness usually do, so that the classes which that takes get into the archive. */
final class Warmup {
    private record Pair(int key, List<String> words) {}

    private Warmup() {}

    static void run() throws ReflectiveOperationException {
        Chance.start(1);
        List<Pair> pairs = new ArrayList<>(IntStream.range(0, 3).mapToObj(i -> new Pair(i, List.of("a b".split(" ")))).toList());
        pairs.sort(Comparator.comparingInt(Pair::key).thenComparing(Pair::toString));
        Map<Pair, Long> counts = pairs.stream().filter(p -> p.key > 0).collect(Collectors.groupingBy(p -> p, Collectors.counting()));
        counts.merge(pairs.get(0), 1L, Long::sum);
        PriorityQueue<int[]> queue = new PriorityQueue<>((a, b) -> a[0] - b[0]);
        queue.add(Arrays.stream(new int[] {2, 1}).sorted().toArray());
        Scanner in = new Scanner("1 2.5 three");
        System.out.printf("%d %.1f %s %s%n", in.nextInt(), in.nextDouble(), BigInteger.TEN.pow(30), new TreeMap<>(Map.of(1, queue)));
        System.out.println(Members.of(new Loader(Map.of()).loadClass("java.util.List")) + " " + Arrays.toString(new Throwable().getStackTrace()));
        System.out.println(Pair.class.getDeclaredMethod("words").getGenericReturnType());
        System.out.println(Pair.class.getDeclaredConstructors()[0].getGenericParameterTypes().length);
        System.out.println(Warmup.class.getDeclaredConstructor().newInstance());
    }
}
