package value_test

import (
	"testing"

	"example.com/etude/grader/value"
)

func TestNumbersDifferOnlyInValue(t *testing.T) {
	declared, err := value.ParseDeclarations("def f() -> np.ndarray", "")
	if err != nil {
		t.Fatal(err)
	}
	array := declared.Functions[0].Output()
	read := func(written string) any {
		v, err := value.ParseLiteral(written, array)
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
	comparer := value.Comparer{Style: value.Plain}
	for got, want := range map[string]string{"[2]": "", "[3]": "result[0] is 3, not 2.0"} {
		if said := comparer.Exact(read(got), read("[2.0]"), array); said != want {
			t.Errorf("%s: %q, want %q", got, said, want)
		}
	}
}
