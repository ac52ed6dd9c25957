package java_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/java"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

// build returns a program of one function.
func build(t *testing.T, signature, text string, trace *lang.Trace) *run.Program {
	t.Helper()
	gradertest.Need(t, "javac")
	runner := gradertest.Must(run.New(run.Options{}))(t)
	t.Cleanup(runner.Close)
	program := gradertest.Must(runner.Build(t.Context(), java.Language, lang.Source{
		Files: []lang.File{{Name: "F.java", Text: text}}, Mode: lang.CallFunctions,
		Signature: gradertest.Must(value.ParseSignature(signature, ""))(t), Memory: 256 << 20, Trace: trace,
	}))(t)[0]
	t.Cleanup(program.Close)
	return program
}

func request(program *run.Program, args ...any) run.Call {
	return run.Call{Input: value.Encode(args, program.Source.Signature.Input()), Time: time.Minute, Output: 1 << 20, Result: 1 << 20}
}

// Each has the steps that it may take, beside that of the call, with values of 10,000 items. The least
// step limit is 10,000, so what is cheap must stay so in any style, and what is dear must show.
var costs = []struct {
	code        string
	least, most int64
}{
	{``, 0, 0},
	{`for (int i = 0; i < n; i++) {}`, 10_001, 10_001},
	{`int i = 0; do { i++; } while (i < n)`, 10_000, 10_000},
	{`keep = String.format("%d,%d", n, n) + n + "," + Integer.parseInt("12")`, 0, 0},
	{`switch (text) { case "a" -> keep = 1; case "b" -> keep = 2; default -> keep = switch (n) { case 1 -> 1; case 2 -> 4; case 3 -> 9; default -> 0; }; }`, 0, 0},
	{`try { synchronized (list) { keep = new int[] {1}[n]; } } catch (RuntimeException e) { keep = new String(n > 0 ? "a" : "b"); } finally { n += 1000; }`, 0, 0},

	{`keep = new long[1001][1001]`, 0, 0},
	{`int[] table = new int[1_000_000]; Arrays.fill(table, -1)`, 0, 0},
	{`Arrays.fill(TABLE, -1)`, 0, 0},
	{`int rows = 1000; keep = new long[rows + 1][2 * most]`, 0, 0},
	{`int size = 1; while (size < n) size *= 2; keep = new int[size]`, 2048, 2070},
	{`for (int i = 0; i < 10; i++) Arrays.fill(TABLE, -1)`, 1_000_000, 1_300_000},
	{`keep = new int[n]`, 1250, 1250},
	{`keep = new long[n][4]`, 10_000, 12_000},
	{`keep = array.clone()`, 1250, 1250},
	{`keep = Arrays.copyOfRange(array, 5, 10)`, 0, 0},
	{`keep = Arrays.copyOf(array, n)`, 1250, 1250},
	{`System.arraycopy(array, 0, array, 1, 8)`, 0, 0},
	{`System.arraycopy(array, 0, array, 1, n - 1)`, 1249, 1250},
	{`keep = Arrays.binarySearch(array, 5) + Collections.binarySearch(list, 5)`, 0, 0},
	{`Arrays.sort(array.clone(), 0, 4)`, 1250, 1255},
	{`Arrays.sort(array)`, 30_000, 40_000},
	{`list.sort(null)`, 30_000, 40_000},
	{`keep = List.of(Optional.of(list), Objects.requireNonNull(array), Collections.unmodifiableList(list), list.subList(1, n))`, 0, 0},

	{`keep = list.contains(3)`, 1, 2},
	{`keep = list.contains(-1)`, 5000, 5000},
	{`Predicate<Integer> has = list::contains; keep = has.test(-1)`, 5000, 5000},
	{`Function<List<Integer>, Object> copy = HashSet::new; keep = copy.apply(list)`, 5000, 5000},
	{`class Mine extends ArrayList<Integer> {} Mine mine = new Mine(); mine.addAll(list); keep = mine.indexOf(-1)`, 6250, 6252},
	{`keep = set.contains(-1) || map.containsKey(n) || map.get(5) == 4`, 0, 0},
	{`keep = map.containsValue(-1)`, 5000, 5000},
	{`keep = set.headSet(n).size()`, 5000, 5000},
	{`list.add(list.remove(n - 1)); keep = list.get(n / 2)`, 0, 0},
	{`list.add(0, list.remove(0))`, 2490, 2500},
	{`var i = list.iterator(); int first = i.next(); i.remove(); list.listIterator().add(first)`, 2490, 2500},
	{`var i = list.listIterator(n); int last = i.previous(); i.remove(); i.add(last)`, 0, 0},
	{`var i = new Vector<>(list).iterator(); i.next(); Runnable remove = i::remove; remove.run()`, 6240, 6255},
	{`var i = linked.listIterator(); int first = i.next(); i.remove(); i.add(first)`, 0, 0},
	{`keep = linked.get(0) + linked.get(n - 1)`, 0, 1},
	{`keep = linked.get(n / 2)`, 2500, 2500},
	{`keep = new ArrayList<>(list)`, 1250, 1250},
	{`Collections.addAll(set, 1, 2)`, 0, 0},
	{`keep = Collections.max(list)`, 5000, 5000},
	{`keep = new HashMap<List<Integer>, Integer>().get(list)`, 1250, 1250},
	{`keep = list.containsAll(linked)`, 40_000_000 / 2, 60_000_000},
	{`keep = set.containsAll(linked)`, 5000, 5000},

	{`keep = text.charAt(5) + text.substring(3, 9) + text.startsWith("aa", 7) + text.indexOf('a', 9000) + text.equals("b")`, 0, 0},
	{`keep = text.substring(1)`, 312, 313},
	{`keep = text + "b"`, 600, 700},
	{`keep = text.indexOf('b')`, 312, 313},
	{`keep = text.contains("b")`, 312, 313},
	{`builder.append('a').deleteCharAt(n)`, 0, 0},
	{`builder.insert(0, 'a').deleteCharAt(0)`, 620, 630},
	{`keep = new String(letters, 0, 5)`, 0, 0},

	{`keep = Arrays.stream(array).sum()`, 2500, 2500},
	{`keep = list.stream().anyMatch(x -> x == 3)`, 4, 6},
	{`keep = list.parallelStream().mapToInt(x -> x).sum()`, 15_000, 15_000},
	{`keep = IntStream.range(0, n).map(x -> -x).sorted().sum()`, 40_000, 50_000},

	{`keep = BigInteger.valueOf(n).add(BigInteger.TEN).multiply(BigInteger.TWO).toString()`, 0, 0},
	{`keep = big.add(big)`, 600, 700},
	{`keep = big.multiply(big)`, 50_000, 150_000},
}

func TestLibraryWorkIsCharged(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	source := `import java.math.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
class F {
	static Object keep;
	static int most = 500;
	static final int[] TABLE = new int[1_000_000];
	static int[] array = IntStream.range(0, 10_000).toArray();
	static List<Integer> list = new ArrayList<>(Arrays.stream(array).boxed().toList()), linked = new LinkedList<>(list);
	static TreeSet<Integer> set = new TreeSet<>(list);
	static Map<Integer, Integer> map = list.stream().collect(Collectors.toMap(x -> x, x -> x));
	static String text = "a".repeat(10_000);
	static char[] letters = text.toCharArray();
	static StringBuilder builder = new StringBuilder(text);
	static BigInteger big = BigInteger.ONE.shiftLeft(80_000);
	static int f(int which, int n) { switch (which) {
`
	for i, c := range costs {
		source += fmt.Sprintf("case %d -> { %s; }\n", i, c.code)
	}
	program := build(t, "F(which, n int) int", source+"}\nreturn 0; } }", nil)
	session := program.Start()
	defer session.Close()
	for i, c := range costs {
		outcome := gradertest.Must(session.Call(t.Context(), request(program, int64(i), int64(10_000))))(t)
		if outcome.End != run.Returned {
			t.Fatalf("%s: %+v", c.code, outcome)
		} else if steps := outcome.Steps - 1; steps < c.least || steps > c.most {
			t.Errorf("%s: %d steps, want %d to %d", c.code, steps, c.least, c.most)
		}
	}
}

// The second draw is from a JVM that was started ahead.
func TestChanceFollowsTheSeed(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	draws := []string{
		`new Random().nextLong()`, `Math.random()`, `new Random(System.nanoTime()).nextLong()`, `new SplittableRandom().nextLong()`,
		`java.util.concurrent.ThreadLocalRandom.current().nextLong()`, `UUID.randomUUID()`, `new Object().hashCode()`, `Thread.State.NEW.hashCode()`,
		`Set.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20)`, `shuffled()`,
		`Map.of(1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9)`,
		`java.util.stream.Stream.generate(Math::random).findFirst()`,
	}
	program := build(t, "F() []string", `import java.util.*;
class F {
	static List<String> shuffled() { List<String> l = Arrays.asList("abcdefghijkl".split("")); Collections.shuffle(l); return l; }
	static String[] f() { return new String[] {"" + `+strings.Join(draws, `, "" + `)+`}; }
}`, nil)
	draw := func(seed int64) []any {
		program.Source.Seed = seed
		outcome := gradertest.Must(program.Call(t.Context(), request(program)))(t)
		if outcome.End != run.Returned {
			t.Fatalf("%+v", outcome)
		}
		return gradertest.Must(value.Decode(outcome.Value, program.Source.Signature.Output()))(t).([]any)
	}
	program.Warm(t.Context())
	first, again, other := draw(1), draw(1), draw(2)
	for i, code := range draws {
		if first[i] != again[i] || first[i] == other[i] {
			t.Errorf("%s gives %v and %v with one seed, and %v with another", code, first[i], again[i], other[i])
		}
	}
}
