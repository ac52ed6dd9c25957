package lang_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/languages"
)

func syntaxOf(name string) lang.Syntax {
	return languages.All[slices.IndexFunc(languages.All, func(l *lang.Language) bool { return l.Name == name })].Reading.Syntax
}

func TestShape(t *testing.T) {
	for _, c := range []struct {
		language, a, b string
		same           bool
	}{
		{"python", "def f(a):\n    '''Doc.'''\n    return g(a, 'x')  # why\n", "def h(b):\n\n\treturn k(\n b,\n \"x\",\n)", true},
		{"python", "self.total = a.count(b)", "me.t = x.count(y)", true},
		{"python", "a.append(b)", "a.remove(b)", false},
		{"python", "min(a, b)", "max(a, b)", false},
		{"python", "a - b + a", "a - b + b", false},
		{"python", "x = '# one'", "x = '# two'", false},
		{"python", "if a:\n  b()\n  c()", "if a:\n  b()\nc()", false},
		{"go", "func f(a int) { /* x */ g(a); g(`\\`) } // y", "func h(b int) {\n\tk(b)\n\tk(`\\`)\n}", true},
		{"go", "x := 1", "x := 2", false},
		{"cpp", "int main(){int n;cin>>n;}", "// mine\nint main()\n{\n  int k;\n  cin >> k;\n}", true},
	} {
		syntax := syntaxOf(c.language)
		if a, b := syntax.Shape(c.a), syntax.Shape(c.b); slices.Equal(a, b) != c.same {
			t.Errorf("%q and %q: want same = %t", a, b, c.same)
		}
	}
}

// Sources that do not compile are read too.
func TestACommentNeverChangesAShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := rapid.StringOf(rapid.RuneFrom([]rune("a1é.(),\"'`\\/*# \t\n"))).Draw(t, "source")
		for _, l := range languages.All {
			if syntax := l.Reading.Syntax; !slices.Equal(syntax.Shape(source), syntax.Shape(syntax.LineComment+" it's\n"+source)) {
				t.Fatalf("it does in %s", l.Name)
			}
		}
	})
}
