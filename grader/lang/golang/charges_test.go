package golang_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

// The least step limit is 10,000, and a reference may take one step where a
// solution in another style does all of this.
func TestStyleCostsLittle(t *testing.T) {
	t.Parallel()
	costs := []struct {
		code        string
		least, most int64
	}{
		{``, 1, 1}, // not the libraries' initialisation, nor the reading of arguments
		{`keep = fmt.Sprintf("%d,%d", n, n)`, 1, 4},
		{`keep = strconv.Itoa(n) + "," + strconv.Itoa(n)`, 1, 2},
		{`fmt.Sscan("1000000", &n)`, 1, 15},
		{`keep = bufio.NewReaderSize(os.Stdin, 1<<20)`, 1, 1},
		{`bufio.NewScanner(os.Stdin).Buffer(make([]byte, 1<<20), 1<<30)`, 1, 1},
		{`var b strings.Builder; b.Grow(1 << 20)`, 1, 1},
		{`keep = make([]int, 1e6+1)`, 1, 1},
		{`size := 1_000_000; keep = make([]int, size+1)`, 1, 1},
		{`keep = make(map[int]int, math.MaxInt16)`, 1, 1},
		{`for range 1001 { keep = make([]int, limit) }`, 1002, 1002},
		{`clear(table[:]); clear(shared)`, 1, 1},
		{`var t [limit][limit]int; u := t; keep = &u`, 1, 1},
		{`var board [9][9]int; for range 100 { func(b [9][9]int) {}(board) }`, 201, 201},
		// The same is dear when it is done again and again, or follows the input.
		{`for range 1000 { keep = make([]byte, 1<<20) }`, 20_000_000, 40_000_000},
		{`size := 1; for size < n { size *= 2 }; keep = make([]int, size)`, 256, 300},
	}
	source := `package p
import ("bufio"; "fmt"; "math"; "os"; "strconv"; "strings")
const limit = 1001
var keep any
var table [limit * limit]int
var shared = make([]bool, 1<<20)
func F(which, n int) int { switch which {
`
	for i, c := range costs {
		source += fmt.Sprintf("case %d: %s\n", i, c.code)
	}
	f := build(t, "F(which, n int) int", source+"}\nreturn 0 }", 1)
	for i, c := range costs {
		if _, steps := f.call(i, 1000); steps < c.least || steps > c.most {
			t.Errorf("%s: %d steps, want %d to %d", c.code, steps, c.least, c.most)
		}
	}
}

// A charge that did not compile, even without its line's, would be dropped with all
// the others, which the final copy would show.
func TestChargesFitAnyCode(t *testing.T) {
	t.Parallel()
	f := build(t, "F(n int) int", `package p
import ("cmp"; "errors"; "io"; "os")
type flag bool
type name string
type list []int
type grid struct { cells [50][100]int; next *grid }
func (g grid) first() int { return g.cells[0][0] }
func least[T cmp.Ordered, S ~[]T](s S, t T) bool { s = append(s[:0:0], s...); clear(s[1:]); return s[0] < t }
func join[T string | []byte](b []byte, t T) []byte { return append(b, t...) }
func pair() ([]int, []int) { return []int{1}, []int{2} }
func F(n int) (total int) {
	a, b, m := []int{1, 2}, list{3, 4}, map[string]int{"a": 1}
	var x, y name = "a", "b"
	var f flag = x < y
	var err, path = errors.New(""), &os.PathError{}
	var g, h grid
	c := make(chan grid, 1e0)
	var (size = 5; sized = make(list, size))
	defer func() { total += a[0] }()
	defer copy(a, b)
	total += a[0] + copy(pair()) + len(append(a, nil...)) + len(join(nil, "abc")) + len(append([]byte{}, "ab"...)) + len(sized)
	if k := 3; len(make([]int, k)) == 3 && f == true && err != path && err != io.EOF && least(b, 9) { total += 10 }
	select { case c <- g: h = <-c }
	if g == h && g.next == h.next { total += 100 + g.first() }
again:
	clear(m)
	for len, copy := 1, func(x, y int) {}; len < 2; len++ { copy(1, 2); clear(m) }
	if total < 0 { goto again }
	{ true, string, int := 0, x, 1; if string == y { total += true + int } }
	copy(make([]int, n), make([]int,
		n))
	return total + len(m)
}`, 1)
	if got, steps := f.call(4000); got != int64(127) || steps < 3000 {
		t.Errorf("got %v in %d steps, want 127 and 3,000 or more", got, steps)
	}
}

func TestChargesOutliveAMisfitAndALargeTable(t *testing.T) {
	t.Parallel()
	f := build(t, "F(n int) int", `package p
func empty[T []int | map[int]int](items T) {
	clear(items)
}
var table = []int{`+strings.Repeat("7, ", 30_000)+`}
func F(n int) int {
	empty(table[:1])
	return copy(table[n:], table)
}`, 1)
	if got, steps := f.call(10_000); got != int64(20_000) || steps < 5000 {
		t.Errorf("got %v in %d steps, want 20,000 and 5,000 or more", got, steps)
	}
}

func TestATangledFileIsRefused(t *testing.T) {
	t.Parallel()
	source := "package p\nfunc Fibonacci(n int) int {\n" + strings.Repeat("{ x := n; n = x }\n", 20_000) + "return n }"
	if r := gradertest.Grade(t, gradertest.BuiltIn(t), "fibonacci", "go", source); r.Verdict != grader.Build {
		t.Errorf("got %s: %s", r.Verdict, r.Message)
	}
}

func TestTheCompilerQuotesOnlyTheStudentsCode(t *testing.T) {
	t.Parallel()
	g := gradertest.BuiltIn(t)
	for code, want := range map[string]string{
		`a := []int{n}; append(a, a...)`:          "append(a, a...) (value of type []int) is not used",
		`x := 1.5; _ = make([]int, x*2)`:          "x * 2",
		`a, s := []int{}, "a"; _ = a == s`:        "a == s",
		`a := []int{}; var _ string = copy(a, a)`: "cannot use copy(a, a) (",
	} {
		result := gradertest.Grade(t, g, "fibonacci", "go", "package p\nfunc Fibonacci(n int) int {\n"+code+"\nreturn 0 }")
		if told := fmt.Sprintf("%+v", result); result.Verdict != grader.Build || !strings.Contains(told, want) || strings.Contains(told, "meter") {
			t.Errorf("%s: want %q, got %s", code, want, told)
		}
	}
}
