package value

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const dataclasses = `
Pair = tuple[str, "Point"]

@dataclass(frozen=True)
class Point:
    x: int
    y: float = 0

@dataclass
class Sum:
    left: Sum | int
    tags: list[str] = field(default_factory=list)
`

func pythonTypeOf(t interface{ Fatal(...any) }, spelled string) *Type {
	d, err := ParseDeclarations("def f() -> "+spelled, dataclasses)
	if err != nil {
		t.Fatal(err)
	}
	return d.Functions[0].Output()
}

func mustParse(t interface{ Fatal(...any) }, source string, of *Type) any {
	v, err := ParseLiteral(source, of)
	if err != nil {
		t.Fatal(source, err)
	}
	return v
}

func TestDeclarations(t *testing.T) {
	for written, want := range map[string]string{
		"def f(a, b=null):\n  '''Doc.'''\n  ...\ndef isOdd(n: int) -> bool: pass":           "def f(a, b=None); def isOdd(n: int) -> bool",
		"def f(a: list[str] = None, /, b: float = -math.inf) -> Generator[int, None, None]": `def f(a: list[str] | None = None, b: float = -float("inf")) -> Iterator[int]`,
		"def f(a: Optional[List[int]],\n  b: typing.Union[int, str, None]) -> tuple":        "def f(a: list[int] | None, b: int | str | None) -> tuple[Any, ...]",
		"class C:\n  def get(self, k: str) -> int":                                          "def __init__(self) -> None; def get(self, k: str) -> int",
		"(c *C) Get(c1 rune,\n c byte) (int, error)\nfunc NewC(n [2]uint8) *C":              "NewC(n [2]uint8) *C; (receiver *C) Get(c1 rune, c byte) (int, error)",
	} {
		d, err := ParseDeclarations(written, "")
		var got []string
		if err == nil {
			for _, f := range d.Functions {
				got = append(got, f.String())
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q, %v; want %q", written, got, err, want)
		}
	}
}

func TestBadDeclarations(t *testing.T) {
	for _, c := range [][3]string{
		{"def f(a: lst[int])", "", `signature: character 10: the type lst is not supported or not declared; did you mean "list"?`},
		{"def f(a)\ndef g(b: set[list[int]])", "", "line 2, character 10: list[int] is not hashable"},
		{"def f(a: dict[P, int])", "@dataclass\nclass P:\n x: int", "P is not hashable"},
		{"def f(a: P)", "@dataclass\nclass P:\n x: tuple[P, int] | P", "types: line 2, character 1: P holds itself"},
		{"def f(a: int):\n  return a", "", "line 2, character 3: a signature has no bodies"},
		{"def f(a: int = 'x')", "", "character 16: a str is not an int"},
		{"def f(a=1, b)", "", "b needs a default"},
		{"def f(*a)", "", "parameters with * are not supported"},
		{"def f(a: Iterator[int])", "", "only a result can be an Iterator"},
		{"def f(a: dict[int])", "", "dict takes 2 types"},
		{"def f(a)\ndef f(b)", "", "f is declared twice"},
		{"def f(a)\nclass C:\n def g(self)", "", "either functions or one class"},
		{"class C:\n def g(a)", "", `found "a" instead of "self"`},
		{"def f(a)", "type P struct{}", `types: character 1: found "type" instead of @dataclass`},
		{"(c *C) Get() int", "", "C needs one constructor"},
		{"F(a [n]int) int", "", "the length of [n]int must be a number"},
	} {
		if _, err := ParseDeclarations(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[0], err, c[2])
		}
	}
}

func TestWrittenCalls(t *testing.T) {
	const python, golang = "def f(a: set[int], b: Pair | None = None, c: float = 1)", "F(s []byte, m map[[2]int]rune, n *Node) int"
	for _, c := range [][3]string{
		{python, "f({3, 1, 3})", "f({1, 3})"},
		{python, "f(set(), c=2,)", "f(set(), None, 2.0)"},
		{python, `f(b=("a" 'b', Point(-0x10)), a={10000000000000000000000})`, "f({10000000000000000000000}, ('ab', Point(x=-16, y=0.0)))"},
		{python, "f({})", "character 3: {} is an empty dict; write set()"},
		{python, "f([1])", "character 3: a list is not a set"},
		{python, "f({\n true})", "line 2, character 2: True is not 1: a bool is not an int"},
		{python, "f()", "character 1: f needs a value for a, of type set[int]"},
		{python, "f({1}, a={2})", "character 10: a is given twice"},
		{python, "f({1}, None, 1, 2)", "character 17: f takes 3 arguments, not 4"},
		{python, "f({2 * 3})", "character 6: a value is read and never run, so it cannot hold a *; write out the result"},
		{python, "f(open('x'))", "character 3: found open(...) instead of a set; a value is read and never run"},
		{python, "f({007})", "character 4: 007 is not a number"},
		{python, `f("\ud800")`, `character 4: the escape \ud800 is not a character`},
		{python, "f(" + strings.Repeat("[", 300), "character 204: nested deeper than the limit of 200 levels"},
		{python, strings.Repeat(" ", MaxLiteral+1), "longer than the limit of 1 MiB"},
		{golang, `f("hi", {(1, 2): "é"}, Node(1, kids=()))`, `F([104, 105], {(1, 2): 'é'}, Node{Key: 1, Next: nil, Kids: []})`},
		{golang, "F([256], {}, null)", "character 4: the integer is out of the range of byte"},
		{golang, `F([], {(1,): "a"}, null)`, "character 8: found 1 item instead of 2"},
	} {
		d, err := ParseDeclarations(c[0], map[string]string{python: dataclasses, golang: node}[c[0]])
		if err != nil {
			t.Fatal(err)
		}
		var args []any
		call, err := ParseCall(c[1])
		if err == nil {
			args, err = call.Arguments(d.Functions[0])
		}
		if err != nil {
			if err.Error() != c[2] {
				t.Errorf("%.60s: got %v, want %s", c[1], err, c[2])
			}
			continue
		}
		input := d.Functions[0].Input()
		if decoded, err := Decode(Encode(args, input), input); err != nil || Plain.Call(d.Functions[0], decoded.([]any), 1000) != c[2] {
			t.Errorf("%s: got %s, %v; want %s", c[1], Plain.Call(d.Functions[0], args, 1000), err, c[2])
		}
	}
}

// The answer is read as Any, and so arrives as a solution's would.
func TestPythonAnswers(t *testing.T) {
	for _, c := range [][4]string{
		{"list[tuple[int, int]]", "[[1, 2]]", "[(1, 2)]", "at result[0]: a list is not a tuple"},
		{"list[int]", "(1,)", "[1]", "a tuple is not a list"},
		{"int", "True", "1", "True is not 1: a bool is not an int"},
		{"int", "1.0", "1", "a float is not an int"},
		{"float", "1", "1.0000000000001", ""},
		{"int | str", "None", "1", "found None instead of an int or a str"},
		{"int | float", "2.0", "2", ""},
		{"int | float", "9007199254740992.0", "9007199254740993", "result is 9007199254740992.0, not 9007199254740993: a float is not an int"},
		{"int", "-1323752223", "2971215073", "result is -1323752223, not 2971215073: that is the right number cut to 32 bits, as happens when an integer overflows"},
		{"int", "0", "4294967296", "result is 0, not 4294967296"},
		{"Any", "[1, (2,)]", "[1, [2]]", "result[1] is (2,), not [2]: a tuple is not a list"},
		{"Any", "{True}", "{1}", "result should not hold True"},
		{"Any", "{1: 'a', (): None}", "{(): None, 1.0: 'a'}", ""},
		{"set[float]", "{0.30000000000000004, 1}", "{1, 0.3}", ""},
		{"frozenset[int]", "{1}", "frozenset([1])", "a set is not a frozenset"},
		{"dict[tuple[int, int], set[str]]", "{(1, 2): {'a'}}", "{(1, 2): {'a', 'b'}}", "result[(1, 2)] lacks 'b'"},
		{"list[int] | list[str]", "['a']", "['b']", "result[0] is 'a', not 'b'"},
		{"Iterator[int]", "[1]", "[1]", "a list is not an iterator"},
		{"Sum", "Sum(Sum(1))", "Sum(1)", "result.left is Sum(left=1, tags=[]), not 1: a Sum is not an int"},
	} {
		of, all := pythonTypeOf(t, c[0]), pythonTypeOf(t, "Any")
		got, err := Decode(Encode(mustParse(t, c[1], all), all), of)
		if err != nil {
			if err.Error() != c[3] {
				t.Errorf("%q: got %v", c, err)
			}
		} else if said := (Comparer{Plain, 1e-9}).Exact(got, mustParse(t, c[2], of), of); said != c[3] {
			t.Errorf("%q: got %q", c, said)
		}
	}
}

func TestLiteralsAreReadAndPrintedAsPythonDoes(t *testing.T) {
	python, err := exec.LookPath("python3")
	if err != nil {
		t.Skip(err)
	}
	piece := rapid.SampledFrom([]string{
		`\n`, `\t`, `\\`, `\'`, `\"`, `\a`, `\b`, `\f`, `\r`, `\v`, `\0`, `\18`, `\377`, `\x7f`, `\u00a0`, `\u2028`, `\U0001F600`, `\udcff`,
		`\N{em dash}`, `\d`, "é", "a", " ", "#", "\ufffd",
	})
	number := rapid.StringMatching(`-?([1-9]\d{0,25}|0x[\da-f]{1,20}|0o7_7|0b101|1_000|\d{1,18}\.\d{0,5}|\.\d{1,8}|\d(\.\d+)?e-?\d{1,3})`)
	var written []string
	for seed := range 400 {
		quote := []string{`"`, `'`, `"""`, `'''`}[seed%4]
		text := []string{"", "r", "U"}[seed%3] + quote + strings.Join(rapid.SliceOf(piece).Example(seed), "") + quote
		written = append(written, "{'b': ("+text+",), ("+number.Example(seed)+", ()): [None, (True), {2}]}")
	}
	command := exec.CommandContext(t.Context(), python, "-X", "utf8", "-W", "ignore", "-c", "import ast, sys\nfor line in sys.stdin: print(ast.literal_eval(line))")
	command.Stdin = strings.NewReader(strings.Join(written, "\n"))
	printed, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	all, lines := Any(nil), strings.Split(strings.ReplaceAll(string(printed), "\r\n", "\n"), "\n")
	for i, source := range written {
		if got := Plain.Format(mustParse(t, source, all), all, MaxBytes); got != lines[i] {
			t.Errorf("%s is\n%s, not\n%s", source, got, lines[i])
		}
	}
}

func TestAmbiguousUnionsAreBounded(t *testing.T) {
	d, err := ParseDeclarations("def f() -> N", "@dataclass\nclass N:\n x: list[N] | list[N | None] | list[N | str]")
	if err != nil {
		t.Fatal(err)
	}
	of, all, written := d.Functions[0].Output(), Any(d.Structs), strings.Repeat("N([", 40)+"1"+strings.Repeat("])", 40)
	if _, err := ParseLiteral(written, of); err == nil {
		t.Error("the literal was taken")
	}
	level := appendLength(append(appendLength(appendText([]byte{tagStruct}, "N"), 1), tagList), 1)
	if _, err := Decode(append(bytes.Repeat(level, 40), tagTrue), all); err == nil {
		t.Error("the answer was taken")
	}
}

func TestPythonTypesFromTOML(t *testing.T) {
	for spelled, c := range map[string]struct {
		raw  any
		want string
	}{
		"set[int | str]":                    {[]any{"7", int64(7), int64(7)}, "{7, '7'}"},
		"dict[tuple[int, int], Point]":      {map[string]any{"(1, 2)": map[string]any{"x": "99999999999999999999"}}, "{(1, 2): Point(x=99999999999999999999, y=0.0)}"},
		"tuple[Any, Any, str | None]":       {[]any{map[string]any{}, []any{1.0}, map[string]any{}}, "({}, [1.0], None)"},
		"Iterator[tuple[float | int, ...]]": {[]any{[]any{int64(1)}}, "iter([(1,)])"},
	} {
		of := pythonTypeOf(t, spelled)
		if v, err := FromTOML(c.raw, of, "want"); err != nil || Plain.Format(v, of, Width) != c.want {
			t.Errorf("%s: got %v, %v", spelled, v, err)
		}
	}
}

// Whatever is read survives being encoded, and being printed and read again.
func FuzzLiteral(f *testing.F) {
	for _, seed := range []string{
		`[1, -2.5e3, "a\x41\N{DASH}" r'\n', None, true]`, "{(1, 'a'): frozenset({1, 1.0}), 2: set()}", "Sum(Sum(1), tags=['a'])",
		"{Point(1, y=inf): float('nan')}", "f(1, a=[iter([()])]) # x", "0x_ff, 1_0.0_1, -(-1)", "'''a\n'''\\\n",
	} {
		f.Add(seed)
	}
	types := []*Type{pythonTypeOf(f, "Any"), pythonTypeOf(f, "set[Pair] | Sum | list[int] | list[float | None]")}
	f.Fuzz(func(t *testing.T, source string) {
		if call, err := ParseCall(source); err == nil {
			_, err = call.Arguments(&Signature{Params: []Field{{Name: "a", Type: types[0]}, {Name: "b", Type: typeOf(t, "map[[1]rune][]byte")}}})
			t.Log(err)
		}
		for _, of := range types {
			v, err := ParseLiteral(source, of)
			if err != nil {
				t.Log(err)
				continue
			}
			printed := Plain.Format(v, of, MaxBytes)
			decoded, err := Decode(Encode(v, of), of)
			if err != nil || Plain.Format(decoded, of, MaxBytes) != printed || Plain.Format(mustParse(t, printed, of), of, MaxBytes) != printed {
				t.Fatal(printed, err)
			}
		}
	})
}

// What is read can be spelled, and has a sample that fits.
func FuzzDeclarations(f *testing.F) {
	f.Add("def f(a: Pair, b: 'Sum | None' = Sum(1)) -> dict[Point, tuple[int, ...]]", dataclasses)
	f.Add("class C:\n def __init__(self, n=1)\n def get(self) -> Optional[Set[str]]: ...", "type X = int")
	f.Add("NewC(n Grid) *C\n(c *C) Get(r rune) map[[2]int8]Node", node+"\ntype Grid [][2]byte")
	f.Fuzz(func(t *testing.T, signature, types string) {
		_, _, err := PythonHeads(types + "\n" + signature)
		t.Log(err)
		d, err := ParseDeclarations(signature, types)
		if err != nil {
			t.Skip(err)
		}
		for _, s := range d.Functions {
			if _, err := Decode(Encode(Sample(s.Input()), s.Input()), s.Input()); err != nil {
				t.Fatal(s, err)
			}
		}
	})
}
