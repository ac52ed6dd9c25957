package java_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
)

const traced = `import java.util.*;
class F {
	static Map<Integer, Long> memo = new HashMap<>();
	static long f(int[][] grid) {
		long[][] table = new long[2][3];
		table[1][2] = twice(grid[1][0]);
		List<Integer> many = new ArrayList<>(Collections.nCopies(5000, 0));
		grid[0][1] = many.contains(1) ? 0 : 9;
		return table[1][grid[0][0]];
	}
	static long twice(int n) {
		if (!memo.containsKey(n)) memo.put(n, 2L * n);
		return 2 * n;
	}
}`

func TestTraces(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	grid := []any{[]any{int64(3), int64(0)}, []any{int64(4), int64(0)}}
	for name, test := range map[string]struct {
		trace lang.Trace
		want  []string // in this order, among others
	}{
		"calls": {lang.Trace{}, []string{"c f 4 [[3, 0], [4, 0]]", "c twice 11 4", "r 13 8", "v table 0 [[0, 0, 0], [0, 0, 8]]", "z 9"}},
		"lines": {lang.Trace{Lines: 100}, []string{
			"n 5", "v table 0 [[0, 0, 0], [0, 0, 0]]", "n 6", "f grid 6 4 1, 0 [1 0]", "m memo 12 4 [4]", "p memo 12 8 4 [4]", "p table 6 8 1, 2 [1 2]", "z 9",
		}},
		"costs": {lang.Trace{Costs: 1}, []string{"t search 8 [2500 5000]"}},
		"board": {lang.Trace{Cells: 4}, []string{"g 4 [3 0 4 0]", "g 8 [3 9 4 0]"}},
		"maze":  {lang.Trace{Cells: 4, Maze: true}, []string{"l 6 [1 0]", "l 9 [0 0]"}},
	} {
		t.Run(name, func(t *testing.T) {
			program := build(t, "F(grid [][]int) int", traced, &test.trace)
			outcome := gradertest.Must(program.Call(t.Context(), request(program, grid)))(t)
			if outcome.Cause() != lang.OutOfRange {
				t.Fatalf("want an index out of range, got %+v", outcome)
			}
			var events []string
			for _, e := range outcome.Trace {
				events = append(events, spell(e))
			}
			for rest := events; len(test.want) > 0; test.want = test.want[1:] {
				i := slices.Index(rest, test.want[0])
				if i < 0 {
					t.Fatalf("no %q at its place in\n%s", test.want[0], strings.Join(events, "\n"))
				}
				rest = rest[i+1:]
			}
		})
	}
}

func spell(e run.Event) string {
	all := fmt.Sprintf("%c %s %d %s %s %v", e.Kind, e.Name, e.Line, e.Text, e.Key, e.Cells)
	return strings.Join(strings.Fields(strings.TrimSuffix(all, "[]")), " ")
}
