package calls

import (
	"math/big"
	"slices"
	"testing"

	"github.com/BurntSushi/toml"
	"pgregory.net/rapid"

	"example.com/etude/grader/course"
	"example.com/etude/grader/value"
)

// everyType returns a tuple of all the types.
func everyType(t *testing.T) *value.Type {
	signature, err := value.ParseSignature(
		"F(t *Tree, l *List, size uint64, min int64, r *big.Int, on bool, x *float64, s string, m map[int][]string, g [][]int, p []Pair) int",
		"type Tree struct { Key int; Kids []Tree; By map[string]*Tree }; type List struct { Pair Pair; Next *List }; type Pair struct { In, B int }")
	if err != nil {
		t.Fatal(err)
	}
	return signature.Input()
}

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
	input := everyType(t)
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
	output := everyType(t)
	rapid.Check(t, func(t *rapid.T) {
		answer := drawValue(t, output, -1)
		before := value.Encode(answer, output)
		for _, d := range append(damageValue(answer, output, 0), damage(course.Emptied, zero(output))) {
			if _, err := value.Decode(value.Encode(d.Answer, output), output); err != nil {
				t.Fatal(d.Sort, err)
			}
		}
		if !slices.Equal(before, value.Encode(answer, output)) {
			t.Fatal("the answer itself was changed")
		}
	})
}
