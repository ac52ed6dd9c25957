package author

import (
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"pgregory.net/rapid"

	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/value"
)

const (
	everyType = "F(t *Tree, l *List, size uint64, min int64, r *big.Int, on bool, x *float64, s string, m map[int][]string, g [][]int, p []Pair) int"
	structs   = "type Tree struct { Key int; Kids []Tree; By map[string]*Tree }; type List struct { Pair Pair; Next *List }; type Pair struct { In, B int }"
)

// drawValue returns any value of a type.
func drawValue(t *rapid.T, of *value.Type, depth int) any {
	length := func() int { return rapid.IntRange(0, max(0, 3-depth)).Draw(t, "length") }
	switch of.Kind {
	case value.Bool:
		return rapid.Bool().Draw(t, "bool")
	case value.Float:
		return rapid.Float64().Draw(t, "float")
	case value.String:
		return rapid.String().Draw(t, "string")
	case value.Uint64, value.BigInt:
		return new(big.Int).SetUint64(rapid.Uint64().Draw(t, "big"))
	case value.Pointer:
		if length() == 0 {
			return nil
		}
		return drawValue(t, of.Elem, depth+1)
	case value.Map:
		if length() == 0 {
			return []value.Entry{}
		}
		return []value.Entry{{Key: drawValue(t, of.Key, depth), Value: drawValue(t, of.Elem, depth+1)}}
	case value.Slice, value.Struct, value.Tuple:
		items := make([]any, len(of.Fields))
		if of.Kind == value.Slice {
			items = make([]any, length())
		}
		for i := range items {
			items[i] = drawValue(t, of.Item(i), depth+1)
		}
		return items
	}
	return rapid.Int64().Draw(t, "int")
}

func TestSuggestedCasesReadBack(t *testing.T) {
	input := gradertest.Must(value.ParseSignature(everyType, structs))(t).Input()
	rapid.Check(t, func(t *rapid.T) {
		args := drawValue(t, input, -1)
		var file struct{ Args any }
		written := "args = " + literal(args, input)
		if _, err := toml.Decode(written, &file); err != nil {
			t.Fatal(written, err)
		}
		if back, err := value.FromTOML(file.Args, input, "args"); err != nil || !slices.Equal(value.Encode(back, input), value.Encode(args, input)) {
			t.Fatal(written, err)
		}
	})
}

func TestDamagedAnswersKeepTheirType(t *testing.T) {
	output := gradertest.Must(value.ParseSignature(everyType, structs))(t).Input()
	rapid.Check(t, func(t *rapid.T) {
		answer := drawValue(t, output, -1)
		before := value.Encode(answer, output)
		for _, d := range append(damageValue(answer, output, 0), damage{emptied, zero(output)}) {
			if _, err := value.Decode(value.Encode(d.answer, output), output); err != nil {
				t.Fatal(d.sort, err)
			}
		}
		if !slices.Equal(before, value.Encode(answer, output)) {
			t.Fatal("the answer itself was changed")
		}
	})
}

func TestOrderGrowsAndCommentsStay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "part") }
		gap := func() string { return pick("", " ", "\n", "\n  ", " # order = [\"no\"], ]\n", "\n\n# it's\n") }
		manifest := pick("title = 'T'\n", "title = \"\"\"\norder = []\n[x]\"\"\" # order\n", "title = 'order'\n") + "languages = [\n'go',\n]" + pick("", " # two")
		if ids := rapid.SliceOfN(rapid.SampledFrom([]string{`"a"`, `'b-c'`, `"order"`}), 0, 3).Draw(t, "ids"); pick("order", "none") == "order" {
			list := gap() + strings.Join(ids, ","+gap())
			if len(ids) > 0 {
				list += pick("", ",", " ,")
			}
			manifest += "\n" + pick("order", "Order", `"order"`) + pick("=", " = ") + "[" + list + gap() + "]"
		}
		manifest += pick("", "\n", "\n\n# C\n[language.c]\nrun = 'x'\n")
		var before, after course.Manifest
		grown := appendToOrder(manifest, []string{"new", "newer"})
		_, err := toml.Decode(manifest, &before)
		if _, failure := toml.Decode(grown, &after); err != nil || failure != nil {
			t.Fatal(err, failure, grown)
		}
		if before.Order = append(before.Order, "new", "newer"); !reflect.DeepEqual(before, after) || strings.Count(grown, "#") != strings.Count(manifest, "#") {
			t.Fatalf("%s\nbecame\n%s", manifest, grown)
		}
	})
}

func TestNewGeneratorsWorkForEveryType(t *testing.T) {
	t.Parallel()
	gradertest.Languages(t, func(t *testing.T, language string) {
		dir := t.TempDir()
		gradertest.Must(New(dir, Draft{ID: "f", Signature: everyType, Types: structs, Languages: []string{language}}))(t)
		path := "reference/f/f" + map[string]string{"go": ".go", "python": ".py"}[language]
		write(t, dir, path, strings.NewReplacer(`panic("not implemented")`, "return len(s)", "raise NotImplementedError", "return len(s)").Replace(read(t, dir, path)))
		wantText(t, prove(t, dir, Options{Seeds: 1}), "sound   f", "the statement is still to be written")
	})
}

func TestNewLeavesNothingOfABadDraft(t *testing.T) {
	t.Parallel()
	const f = "F(n int) int"
	for want, draft := range map[string]Draft{
		"exercises/largest is there already":          {ID: "largest", Signature: f},
		"is no exercise id":                           {ID: "../Up", Signature: f},
		"give the function":                           {ID: "x"},
		"--signature: the type rune is not supported": {ID: "x", Signature: "F(r rune) int"},
		"--types:": {ID: "x", Signature: f, Types: "type"},
		`--kind: unknown value "test"; did you mean`:   {ID: "x", Kind: "test"},
		`--compare: unknown value "lines"`:             {ID: "x", Signature: f, Compare: course.Lines},
		`--compare: "unordered" needs a function with`: {ID: "x", Signature: f, Compare: course.Unordered},
		`the course has no language "go"`:              {ID: "x", Signature: f, Languages: []string{"Go"}},
	} {
		dir := courseDir(t, "")
		before := readTree(t, dir)
		if _, err := New(dir, draft); !strings.Contains(fmt.Sprint(err), want) || !maps.Equal(before, readTree(t, dir)) {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}
}
