package run_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/run"
	"example.com/etude/grader/value"
)

// A grammar makes random programs out of all that step counting rewrites. In a
// rule, E is an expression, K a small number, # a number of the rule's own and
// B a block. Many of the programs divide by zero or index out of range.
type grammar struct {
	head, function, end string
	statements          []string
	expressions         []string
	driver              string // prints for each program its result, or the line of its error
	command             []string
}

var grammars = map[string]grammar{
	"go": {
		head:     "package main\nimport (\"slices\"; s \"strings\")\nvar _, _ = slices.Max[[]int], s.Count\nfunc F(n int) int { return all[n]() }\nvar all = []func() int{\n",
		function: "%d: func() int {\n  x, a := 1, []int{3, 1, 4}\n%s\n  return x + a[0]\n},\n",
		end:      "}\n",
		statements: []string{
			"x = (x + E) % 1000", "a = append(a, E)", "a[E%4] = E", "a[K]++",
			"for i := range K + 1 {\n  x += i\nB\n}", "for i := 0; i < 2; i++ { x += E }", "if E > 2 {\nB\n} else {\nB\n}",
			"l#:\nfor range 3 {\nB\n  if x%2 == 0 { continue l# }\n  break l#\n}",
			"{\n  i := 0\nl#:\n  x += E\n  if i++; i < 3 { goto l# }\n}",
			"func() {\n  defer func() { if recover() != nil { x = 7 } }()\nB\n}()", "switch E % 2 {\ncase 0:\n  a[0] = E\n  fallthrough\ndefault:\nB\n}",
			"for v := range slices.Values(a[:2]) {\n  x += v\n}",
		},
		expressions: []string{
			"x", "K", "len(a)", "(E + E)", "(12 /\n  (x%5 + 0*E))", "a[E%5]", "slices.Index(a,\n  E)", "slices.Max(a)",
			"func(y int) (_ int) { return y + E }(E)", "func() int {\n  return E\n}()", `s.Count("aab", "a")`,
		},
		driver: `package main
import ("fmt"; "regexp"; "runtime/debug")
func main() {
	for n := range 80 {
		func() {
			defer func() { if recover() != nil { fmt.Println("line", regexp.MustCompile("/f.go:(\\d+)").FindStringSubmatch(string(debug.Stack()))[1]) } }()
			fmt.Println(F(n))
		}()
	}
}`,
		command: []string{"go", "run", "f.go", "driver.go"},
	},
	"python": {
		head:     "def f(n):\n",
		function: " if n == %d:\n  x, a = 1, [3, 1, 4]\n%s\n  return x + a[0]\n",
		statements: []string{
			"x = (x + E) % 1000", "a.append(E)", "a[E] = E", "a.remove(E)", "x += E not in a",
			"for i in range(K):\nB\nelse:\nB", "i# = 0\nwhile (i# := i# + 1) < 3:\nB", "if E in a:\nB\nelse:\nB",
			"try:\nB\nexcept (IndexError, ValueError):\n  x = 7", "def g#(y: int = E) -> int:\n  'Doc.'\n  yield y + len(g#.__doc__)\nx += sum(g#())",
			"class C#:\n  count = 2\n  def index(self): return self.count\nx += C#().index()",
			"match E:\n  case C.count: x += 1\n  case _: x += 2",
		},
		expressions: []string{
			"x", "K", "len(a)", "(E + E)", "(12 //\n  E)", "a[E]", "a.index(\n  E)", "a.count(E)", "max(a, key=a.count)", "min(E, E)",
			"(lambda y: y + E)(E)", "sum([E\n  for y in a if y])", "len({y: E for y in a for z in (1, 2)})", "int(0 < E in a)", "int('b' in 'abc'[E:])",
		},
		end: "class C:\n  count = 3\n",
		driver: `import traceback, f
for n in range(80):
    try:
        print(f.f(n))
    except Exception as error:
        print("line", traceback.extract_tb(error.__traceback__)[-1].lineno)`,
		command: []string{"python3", "-B", "driver.py"},
	},
}

const programs = 80

func (g grammar) expand(rng *rand.Rand, rule string, depth int) string {
	// The first few rules of each sort do not nest.
	pick := func(rules []string) string {
		return rules[rng.IntN(map[bool]int{true: 3, false: len(rules)}[depth > 2])]
	}
	var out strings.Builder
	number := fmt.Sprint(rng.Uint32())
	for i, char := range rule {
		alone := i+1 == len(rule) || rule[i+1] < 'a' || rule[i+1] > 'z'
		switch {
		case char == 'E' && alone:
			out.WriteString(g.expand(rng, pick(g.expressions), depth+1))
		case char == 'K':
			fmt.Fprint(&out, rng.IntN(3))
		case char == '#':
			out.WriteString(number)
		case char == 'B':
			block := g.expand(rng, pick(g.statements), depth+1) + "\n" + g.expand(rng, pick(g.statements), depth+1)
			out.WriteString("  " + strings.ReplaceAll(block, "\n", "\n  "))
		default:
			out.WriteRune(char)
		}
	}
	return out.String()
}

func TestCountingChangesNoResultAndNoLine(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	gradertest.Languages(t, func(t *testing.T, language string) {
		g, rng := grammars[language], rand.New(rand.NewPCG(1, 2))
		source := g.head
		for n := range programs {
			source += fmt.Sprintf(g.function, n, g.expand(rng, "B", 0))
		}
		source += g.end

		plain := exec.Command(g.command[0], g.command[1:]...)
		plain.Dir = t.TempDir()
		for name, content := range map[string]string{"f": source, "driver": g.driver} {
			if err := os.WriteFile(filepath.Join(plain.Dir, name+filepath.Ext(g.command[len(g.command)-1])), []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		output, err := plain.CombinedOutput()
		if failures := strings.Count(string(output), "line"); err != nil || failures < 5 || failures > programs-20 {
			t.Fatalf("want a mix of results and errors: %v\n%s", err, output)
		}
		for _, trace := range []*lang.Trace{nil, {}, {Lines: 500}} {
			call := build(t, language, source, trace)
			for n, want := range strings.Split(strings.TrimSpace(string(output)), "\n")[:map[bool]int{true: 20, false: programs}[trace != nil]] {
				if got := describe(call(n, 0)); got != want {
					t.Errorf("program %d, trace %v: got %s, want %s", n, trace, got, want)
				}
			}
		}
	})
}

func describe(outcome run.Outcome) string {
	if result, err := value.Decode(outcome.Value, &value.Type{Kind: value.Int}); err == nil {
		return fmt.Sprint(result)
	}
	if outcome.End == run.Faulted && len(outcome.Faults[0].Places) > 0 && !outcome.AtStart {
		return fmt.Sprint("line ", outcome.Faults[0].Places[0].Line)
	}
	return fmt.Sprintf("%+v", outcome)
}
