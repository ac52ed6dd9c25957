package cases_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"example.com/etude/grader/cases"
	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/value"
)

// Each generator uses every sort of choice, and adds 0 for the least.
var choosers = map[string][2]string{
	"go": {"generate.go", `package hidden
import "math/rand/v2"
func Generate(size int, rng *rand.Rand) int {
	return rng.IntN(1000) + rng.IntN(64) + int(1000*rng.Float64()) + rng.Int()%1000 + 1 - rng.Perm(2)[0]
}`},
	"python": {"generate.py", `
def generate(size, rng):
    return rng.randint(0, 999) + rng.choice(range(64)) + int(1000 * rng.random()) + rng.getrandbits(40) + rng.sample(range(2), 1)[0]
`},
}

func TestChoicesAreReportedAndReplayed(t *testing.T) {
	gradertest.Languages(t, func(t *testing.T, language string) {
		gradertest.NeedLanguage(t, "python")
		files := gradertest.Files(doubling)
		delete(files, "exercises/double/hidden/generate.go")
		files["exercises/double/hidden/"+choosers[language][0]] = &fstest.MapFile{Data: []byte(choosers[language][1])}
		g := gradertest.Grader(t, files)
		e := gradertest.Must(g.Course.Exercise("double"))(t)
		x := gradertest.Must(g.Explore(t.Context(), e, "python", false))(t)
		defer x.Close()
		draw := func(source value.Replay) (n any, values []uint64) {
			c, choices, err := x.Draw(t.Context(), 0, 3, source)
			if err != nil || len(choices) != 5 || choices[0].Bound != 1000 || choices[2].Bound != 1<<53 {
				t.Fatalf("got the choices %v, and the error %v", choices, err)
			}
			for _, choice := range choices {
				values = append(values, choice.Value)
			}
			return e.Args(c.Last())[0], values
		}
		for _, plain := range gradertest.Must(g.Generate(t.Context(), e, cases.Draws("all", 0, slices.Repeat([]int{3}, 20))...))(t) {
			recorded, values := draw(value.Replay{Seed: x.SeedOf(plain)})
			if replayed, _ := draw(value.Replay{Choices: values}); recorded != e.Args(plain.Last())[0] || replayed != recorded {
				t.Errorf("%s is %v, but %v when recorded and %v when replayed", plain.Name, e.Args(plain.Last()), recorded, replayed)
			}
		}
		if n, _ := draw(value.Replay{Choices: []uint64{5000, 0, 0, 0, 0}}); n != int64(999) {
			t.Errorf("the largest first choice, and the least of the others, give %v", n)
		}
	})
}
