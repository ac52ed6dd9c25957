package scaffold

import (
	"fmt"
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"pgregory.net/rapid"

	"example.com/etude/grader/course"
	"example.com/etude/grader/fetch"
	"example.com/etude/grader/gradertest"
	fixture "example.com/etude/grader/internal/authoring/authoringtest"
	"example.com/etude/grader/verify"
)

const (
	everyType = "F(t *Tree, l *List, size uint64, min int64, r *big.Int, on bool, x *float64, s string, m map[int][]string, g [][]int, p []Pair) int"
	structs   = "type Tree struct { Key int; Kids []Tree; By map[string]*Tree }; type List struct { Pair Pair; Next *List }; type Pair struct { In, B int }"
)

func TestMain(m *testing.M) { gradertest.Main(m) }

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
	gradertest.Long(t)
	t.Parallel()
	gradertest.Languages(t, func(t *testing.T, language string) {
		dir := t.TempDir()
		gradertest.Must(New(dir, Draft{ID: "f", Signature: everyType, Types: structs, Languages: []string{language}}))(t)
		path := "reference/f/f" + map[string]string{"go": ".go", "python": ".py"}[language]
		fixture.Write(t, dir, path, strings.NewReplacer(`panic("not implemented")`, "return len(s)", "raise NotImplementedError", "return len(s)").Replace(fixture.Read(t, dir, path)))
		found := verify.Exercise(t.Context(), fixture.OpenGrader(t, dir), "f", verify.Options{Seeds: 1})
		if !found.Sound() || !strings.Contains(fmt.Sprint(found.Notes), "the statement is still to be written") {
			t.Errorf("%+v", found)
		}
	})
}

func TestNewGeneratorsWorkForFurtherTypes(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	const goSignature = "F(s string, r rune, b []byte, n int8, u uint, g Grid, m map[[2]Name]Flag, q Quad, p Link) int"
	const goTypes = "type Grid [][3]uint16; type Name string; type Flag bool; type Quad struct { Kids [2]*Quad; At Grid }; type Link *Quad"
	for name, draft := range map[string]Draft{
		"go":     {Signature: goSignature, Types: goTypes, Languages: []string{"go"}},
		"python": {Signature: goSignature, Types: goTypes, Languages: []string{"python"}},
		"python's own": {
			Signature: "def f(s: str, set: set[P], e: Add | Num, t: tuple[int], d: dict[frozenset[str], tuple[float, ...]], n: None, a, u: int | str | None = 1) -> int",
			Types:     "@dataclass(frozen=True)\nclass P:\n xPos: Any\n@dataclass\nclass Add:\n l: Add | Num\n r: tuple[Add | Num, bool]\n@dataclass\nclass Num:\n n: int",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if name != "go" {
				gradertest.NeedLanguage(t, "python")
			}
			dir := t.TempDir()
			draft.ID = "f"
			gradertest.Must(New(dir, draft))(t)
			path := "reference/f/f.py"
			if name == "go" {
				path = "reference/f/f.go"
			}
			fixture.Write(t, dir, path, strings.NewReplacer(`panic("not implemented")`, "return len(s)", "raise NotImplementedError", "return len(s)").Replace(fixture.Read(t, dir, path)))
			if found := verify.Exercise(t.Context(), fixture.OpenGrader(t, dir), "f", verify.Options{Seeds: 1}); !found.Sound() {
				t.Errorf("%+v", found)
			}
		})
	}
}

func TestNewLeavesNothingOfABadDraft(t *testing.T) {
	t.Parallel()
	const f = "F(n int) int"
	for want, draft := range map[string]Draft{
		"exercises/largest is there already":             {ID: "largest", Signature: f},
		"is no exercise id":                              {ID: "../Up", Signature: f},
		"give the function":                              {ID: "x"},
		"--signature: the type float32 is not supported": {ID: "x", Signature: "F(r float32) int"},
		"--types:": {ID: "x", Signature: f, Types: "type"},
		`--kind: unknown value "test"; did you mean`:   {ID: "x", Kind: "test"},
		`--compare: unknown value "lines"`:             {ID: "x", Signature: f, Compare: "lines"},
		`--compare: "unordered" needs a function with`: {ID: "x", Signature: f, Compare: "unordered"},
		`the course has no language "go"`:              {ID: "x", Signature: f, Languages: []string{"Go"}},
	} {
		dir := fixture.CourseDir(t, "")
		before := fixture.ReadTree(t, dir)
		if _, err := New(dir, draft); !strings.Contains(fmt.Sprint(err), want) || !maps.Equal(before, fixture.ReadTree(t, dir)) {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}
}

func TestNewRepeatsWhereTheInputsVary(t *testing.T) {
	t.Parallel()
	for want, draft := range map[int]Draft{
		240: {ID: "x", Signature: "F(numbers []int) int"},
		30:  {ID: "x", Kind: "program"},
		6:   {ID: "x", Signature: "F(n int) int"},
	} {
		dir := t.TempDir()
		gradertest.Must(New(dir, draft))(t)
		e := gradertest.Must(gradertest.Must(fetch.OpenAbove(dir))(t).Exercise("x"))(t)
		if got := len(e.Groups[0].Sizes); got != want {
			t.Errorf("%+v has %d generated cases, want %d", draft, got, want)
		}
	}
}
