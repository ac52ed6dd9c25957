package value

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"pgregory.net/rapid"
)

const node = "type Node struct { Key int; Next *Node; Kids []Node }"

func typeOf(t interface{ Fatal(...any) }, spelled string) *Type {
	signature, err := ParseSignature("F() "+spelled, node)
	if err != nil {
		t.Fatal(err)
	}
	return signature.Output()
}

var spellings = []string{
	"bool", "int", "uint64", "float64", "string", "*big.Int", "[]int", "[][]float64", "map[string][]int64",
	"map[int]*string", "*Node", "[]Node", "(int, []bool)",
}

func draw(r *rapid.T, t *Type, depth int) any {
	size := rapid.IntRange(0, max(0, 4-depth)).Draw(r, "size")
	switch t.Kind {
	case Bool:
		return rapid.Bool().Draw(r, "bool")
	case Uint64:
		return new(big.Int).SetUint64(rapid.Uint64().Draw(r, "uint64"))
	case BigInt:
		return new(big.Int).Lsh(big.NewInt(rapid.Int64().Draw(r, "big")), uint(20*size))
	case Float:
		return rapid.Float64().Draw(r, "float")
	case String:
		return string(rapid.SliceOf(rapid.Byte()).Draw(r, "string"))
	case Pointer:
		if size == 0 {
			return nil
		}
		return draw(r, t.Elem, depth+1)
	case Map:
		entries := []Entry{}
		for range size {
			if key := draw(r, t.Key, depth); !slices.ContainsFunc(entries, func(e Entry) bool { return e.Key == key }) {
				entries = append(entries, Entry{key, draw(r, t.Elem, depth+1)})
			}
		}
		_ = fitEntries(entries, t)
		return entries
	case Struct, Tuple:
		size = len(t.Fields)
		fallthrough
	case Slice:
		items := make([]any, size)
		for i := range items {
			items[i] = draw(r, t.Item(i), depth+1)
		}
		return items
	}
	return rapid.Int64().Draw(r, "int")
}

func TestValuesSurviveTheChannelAndCompareByContent(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		typ := typeOf(r, rapid.SampledFrom(spellings).Draw(r, "type"))
		a, b := draw(r, typ, 0), draw(r, typ, 0)
		decoded, err := Decode(Encode(a, typ), typ)
		if err != nil || compare(a, decoded) != 0 {
			r.Fatalf("%v came back as %v, %v", a, decoded, err)
		}
		if difference := (Comparer{Style: Plain}).Exact(a, b, typ); (difference == "") != (compare(a, b) == 0) {
			r.Fatalf("%v against %v: %q", a, b, difference)
		}
	})
}

func TestUnorderedIsEqualityOfMultisets(t *testing.T) {
	typ := typeOf(t, "[]int")
	rapid.Check(t, func(r *rapid.T) {
		list := rapid.SliceOfN(rapid.Map(rapid.Int64Range(0, 3), func(n int64) any { return n }), 0, 5)
		a := list.Draw(r, "a")
		b := rapid.OneOf(list, rapid.Permutation(a)).Draw(r, "b")
		same := slices.Equal(slices.SortedFunc(slices.Values(a), compare), slices.SortedFunc(slices.Values(b), compare))
		if difference := (Comparer{Style: Plain}).Unordered(a, b, typ); (difference == "") != same {
			r.Fatalf("%v against %v: %q", a, b, difference)
		}
	})
}

func fromTOML(written string, t *Type) (any, error) {
	var file struct{ V any }
	if _, err := toml.Decode("v = "+written, &file); err != nil {
		return nil, err
	}
	return FromTOML(file.V, t, "v")
}

func TestDifferences(t *testing.T) {
	long := strings.Repeat("0, ", 5000)
	for _, c := range []struct{ typ, got, want, says string }{
		{"[]int", "[" + long + "1]", "[" + long + "2]", "result[5000] is 1, not 2"},
		{"[]int", "[1]", "[1, 2]", "result has 1 item, not 2"},
		{"string", `"a "`, `"a"`, `result is "a ", not "a"`},
		{"string", `"` + long + ` "`, `"` + long + `"`, "differs at character 15001"},
		{"[]float64", "[1000000.0001, 1e-10, inf]", "[1000000, 0, inf]", ""},
		{"float64", "1.00001", "1", "is 1.00001, not 1"},
		{"float64", "nan", "nan", "NaN"},
		{"float64", "1e308", "inf", "Inf"},
		{"map[string]int", "{a = 1}", "{a = 1, b = 2}", `result["b"] is missing`},
		{"map[int]int", "{1 = 1, 2 = 2}", "{2 = 2}", "result[1] should not be there"},
		{"*Node", "{key = 1, kids = []}", "{key = 1, kids = [], next = {key = 2, kids = []}}", "result.Next is nil, not Node{Key: 2"},
	} {
		typ := typeOf(t, c.typ)
		got, err := fromTOML(c.got, typ)
		want, err2 := fromTOML(c.want, typ)
		if err != nil || err2 != nil {
			t.Fatal(err, err2)
		}
		if says := (Comparer{Plain, 1e-9}).Exact(got, want, typ); !strings.Contains(says, c.says) || c.says == "" && says != "" {
			t.Errorf("%s: got %q, want %q", c.typ, says, c.says)
		}
	}
}

func TestCloseFloatsMatchThoughTheySortApart(t *testing.T) {
	pair := func(a, b float64) any { return []any{a, b} }
	got, want := []any{pair(1, 9), pair(math.Nextafter(1, 2), 3)}, []any{pair(1, 3), pair(1, 9)}
	if says := (Comparer{Plain, 1e-9}).Unordered(got, want, typeOf(t, "[][]float64")); says != "" {
		t.Error(says)
	}
}

func TestOutputs(t *testing.T) {
	c := Comparer{Tolerance: 1e-3}
	for i, row := range [][2]string{
		{c.Tokens("1  2\r\n3", "1\n2 3\n"), ""},
		{c.Tokens("1 2\n3 4.0", "1 2 3 4"), `line 2, word 2 is "4.0", not "4"`},
		{c.Tokens("1", "1 2"), `the output ends after 1 word; "2" should follow`},
		{c.Tokens("1 2", "1"), `line 1: the output should end before "2"`},
		{c.Floats("x 4.0001", "x 4"), ""},
		{c.Floats("nan", "nan"), `line 1, word 1 is "nan", not "nan"`},
		{c.Floats("0x1p2", "4"), `line 1, word 1 is "0x1p2", not "4"`},
		{c.Lines("a\r\nb", "a\nb\n\n"), ""},
		{c.Lines("a \nb", "a\nb"), `line 1 is "a ", not "a"`},
		{c.Lines("", "a"), `line 1 is missing: "a"`},
	} {
		if row[0] != row[1] {
			t.Errorf("row %d: got %q, want %q", i, row[0], row[1])
		}
	}
}

func TestSamplesAreValid(t *testing.T) {
	for _, spelled := range spellings[:len(spellings)-1] {
		typ := typeOf(t, spelled)
		if _, err := fromTOML(SampleTOML(typ), typ); err != nil {
			t.Errorf("%s: %v", spelled, err)
		}
	}
}

func TestBadSignatures(t *testing.T) {
	for _, c := range [][3]string{
		{"add(a: int)", "", "write it in Go"},
		{"Add(int, int) int", "", "needs both a name and a type"},
		{"Add(a float32) int", "", "the type float32 is not supported"},
		{"Add(a map[float64]int) int", "", "is not supported"},
		{"Add(a int)", "", "returns nothing"},
		{"Add(a int) (error, int)", "", "the type error is not supported"},
		{"Add(a, a int) int", "", "used twice"},
		{"F(n N) int", "type N struct { M M }; type M struct { N N }", "N holds itself"},
		{"F(g Grid) int", "type Grid []Grid", "holds itself"},
	} {
		if _, err := ParseSignature(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[0], err, c[2])
		}
	}
}

func TestNestingPastTheLimitIsRefused(t *testing.T) {
	link := slices.Concat(appendText([]byte{tagStruct}, "Node"), appendLength(nil, 3), Encode(int64(0), &Type{Kind: Int}))
	if _, err := Decode(bytes.Repeat(link, 2*MaxDepth), typeOf(t, "*Node")); !strings.Contains(fmt.Sprint(err), "nested deeper") {
		t.Error(err)
	}
}

// What comes back from a solution is any bytes at all.
func FuzzDecode(f *testing.F) {
	var types []*Type
	for i, spelled := range spellings {
		typ := typeOf(f, spelled)
		types = append(types, typ)
		f.Add(uint8(i), rapid.Custom(func(r *rapid.T) []byte { return Encode(draw(r, typ, 0), typ) }).Example(i))
	}
	for _, c := range [][2]string{
		{"Any", "[{1, 2.5, ('a', None)}, {frozenset({Point(1)}): iter([True]), 1e99: Sum(1)}, 99999999999999999999]"},
		{"list[int] | dict[Pair, set[int | float]] | Sum", "{('a', Point(1)): {1, 1.5}}"},
	} {
		typ, written := pythonTypeOf(f, c[0]), c[1]
		f.Add(uint8(len(types)), Encode(mustParse(f, written, typ), typ))
		types = append(types, typ)
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		typ := types[int(which)%len(types)]
		v, err := Decode(data, typ)
		if err != nil {
			return
		}
		if again, err := Decode(Encode(v, typ), typ); err != nil || compare(v, again) != 0 {
			t.Fatalf("%v came back as %v, %v", v, again, err)
		}
		if shown := Plain.Format(v, typ, 50); len(shown) > 50 {
			t.Fatalf("too long: %s", shown)
		}
		if says := (Comparer{Style: Plain}).Exact(v, v, typ); says != "" && !strings.Contains(strings.ToLower(says), "nan") {
			t.Fatalf("it differs from itself: %s", says)
		}
	})
}

func FuzzSignature(f *testing.F) {
	for _, spelled := range spellings {
		f.Add("F(a, b int) "+spelled, node)
	}
	f.Fuzz(func(t *testing.T, written, types string) {
		if signature, err := ParseSignature(written, types); err == nil {
			if again, err := ParseSignature(signature.String(), types); err != nil || again.String() != signature.String() {
				t.Fatalf("%s does not read back: %v", signature, err)
			}
			SampleTOML(signature.Input())
		}
	})
}
