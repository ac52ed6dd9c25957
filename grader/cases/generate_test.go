package cases_test

import (
	"encoding/json"
	"reflect"
	"testing"
	"testing/fstest"

	"example.com/etude/grader"
	"example.com/etude/grader/cases"
	"example.com/etude/grader/course"
	"example.com/etude/grader/gradertest"
)

const doubling = `
-- exercises/course.toml --
format = 1
title = "Drawn ahead"
languages = ["python"]
-- exercises/double/exercise.toml --
title = "Double"
signature = "Double(n int) int"
-- exercises/double/README.md --
Double it.
-- exercises/double/double.py --
def double(n): raise NotImplementedError
-- exercises/double/hidden/tests.toml --
[[group]]
name = "all"
points = 1
sizes = [3, 3, 30]
-- exercises/double/hidden/generate.go --
package hidden
import "math/rand/v2"
func Generate(size int, rng *rand.Rand) int { return rng.IntN(1000 * size) }
-- reference/double/double.py --
def double(n): return 2 * n
`

func TestInputsDrawnAheadNeedNoGenerator(t *testing.T) {
	gradertest.NeedLanguage(t, "python")
	inputs := func(g *grader.Grader) (all [][]byte) {
		e := gradertest.Must(g.Course.Exercise("double"))(t)
		samples := gradertest.Must(g.Samples(t.Context(), e, "python"))(t)
		for _, c := range append(samples, gradertest.Must(g.Cases(t.Context(), e, "python"))(t)...) {
			all = append(all, c.Last().Input)
		}
		return all
	}
	files := gradertest.Files(doubling)
	g := gradertest.Grader(t, files)
	e, want := gradertest.Must(g.Course.Exercise("double"))(t), inputs(g)
	files[e.DrawnPath()] = &fstest.MapFile{Data: gradertest.Must(json.Marshal(gradertest.Must(g.DrawAhead(t.Context(), e))(t)))(t)}

	python := gradertest.Must(g.Runner.Builder(g.Course.Lang("python")).Toolchain(t.Context()))(t)
	t.Setenv("ETUDE_PYTHON", python.Path)
	t.Setenv("ETUDE_CACHE", t.TempDir())
	t.Setenv("PATH", t.TempDir())
	g = gradertest.Grader(t, files)
	if got := inputs(g); len(want) < 10 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	e = gradertest.Must(g.Course.Exercise("double"))(t)
	if _, err := g.WithSeed(1).Cases(t.Context(), e, "python"); err == nil {
		t.Error("another seed got inputs, with no Go to draw them")
	}
}

func TestEachDrawGoesAsInAFreshProcess(t *testing.T) {
	t.Parallel()
	for name, generator := range map[string]string{
		"a global":    "var calls int\nfunc Generate(size int, rng *rand.Rand) int { calls++; return size * calls }",
		"much memory": "func Generate(size int, rng *rand.Rand) int { b := make([]byte, 190<<20+size<<20); b[size] = 1; return size * int(b[size]) }",
	} {
		files := gradertest.Files(doubling)
		files["exercises/double/hidden/generate.go"].Data = []byte("package hidden\nimport \"math/rand/v2\"\n" + generator)
		g := gradertest.Grader(t, files)
		e := gradertest.Must(g.Course.Exercise("double"))(t)
		for _, c := range gradertest.Must(g.Generate(t.Context(), e, cases.Draws("all", 0, []int{1, 2, 3, 4, 5, 6, 7, 8})...))(t) {
			if got := e.Args(c.Last())[0]; got != int64(c.Size) {
				t.Errorf("%s: %s gives %v", name, c.Name, got)
			}
		}
	}
}

func TestMain(m *testing.M) { gradertest.Main(m) }

// The generator's Go decides the inputs of a Python solution too.
func TestTheKeyHoldsEveryToolchain(t *testing.T) {
	gradertest.NeedLanguage(t, "python")
	key := func() string {
		g := gradertest.Grader(t, gradertest.Files(doubling))
		return gradertest.Must(g.Maker.Key(t.Context(), gradertest.Must(g.Course.Exercise("double"))(t), "python"))(t)
	}
	g := gradertest.Grader(t, gradertest.Files(doubling))
	t.Setenv("ETUDE_PYTHON", gradertest.Must(g.Runner.Builder(g.Course.Lang("python")).Toolchain(t.Context()))(t).Path)
	withGo := key()
	if key() != withGo {
		t.Error("the key changes by itself")
	}
	if t.Setenv("PATH", t.TempDir()); key() == withGo {
		t.Error("the key is the same without the generator's toolchain")
	}
}

func TestListsOfCallsAreDrawnAheadWhole(t *testing.T) {
	t.Parallel()
	gradertest.NeedLanguage(t, "go")
	files := gradertest.Files(`
-- exercises/course.toml --
format = 1
title = "Objects"
languages = ["go"]
-- exercises/box/exercise.toml --
title = "Box"
signature = "NewBox() *Box; (b *Box) Swap(n int) int"
-- exercises/box/README.md --
-- exercises/box/box.go --
-- reference/box/box.go --
-- exercises/box/hidden/tests.toml --
group = [{ name = "all", points = 1, sizes = [3] }]
-- exercises/box/hidden/generate.go --
package hidden
import "math/rand/v2"
func Generate(size int, rng *rand.Rand) { box := NewBox(); for range size { box.Swap(rng.Int()) } }
`)
	draw := func(g *grader.Grader) []course.Case {
		return gradertest.Must(g.Generate(t.Context(), gradertest.Must(g.Course.Exercise("box"))(t), cases.Draws("all", 0, []int{3})...))(t)
	}
	g := gradertest.Grader(t, files)
	e, want := gradertest.Must(g.Course.Exercise("box"))(t), draw(g)
	drawn := gradertest.Must(g.DrawAhead(t.Context(), e))(t)
	files[e.DrawnPath()] = &fstest.MapFile{Data: gradertest.Must(json.Marshal(drawn))(t)}
	if got := draw(gradertest.Grader(t, files)); len(drawn) == 0 || len(want[0].Calls) != 4 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
