package python

import (
	"strings"
	"testing"
)

func TestCellsLoseTheirMagicsAndKeepTheirLines(t *testing.T) {
	for cell, want := range map[string]string{
		"%matplotlib inline\nx = 1\n":           "\nx = 1\n",
		"!pip install \\\n  numpy\nx = 1\n":     "\n\nx = 1\n",
		"!echo it's (\nx = 1\n":                 "\nx = 1\n",
		"files = !ls\nlen?\n??len\n":            "\n\n\n",
		"if x:\n    !ls\n":                      "if x:\n    pass\n",
		"%time x = f(1)\ny = %time f(2)\n":      "x = f(1)\ny = f(2)\n",
		"%timeit f(1)\n":                        "\n",
		"\n%%time\nx = 1\n":                     "\n\nx = 1\n",
		"%%timeit\nf(1)\n":                      "\n\n",
		"%%bash\nls -l\n":                       "\n\n",
		"  x = 1\n  if x:\n    y = 2\n":         "x = 1\nif x:\n  y = 2\n",
		"x = (7\n     % 2\n     != 0)\n":        "",
		"x = 7 \\\n  % 2\n":                     "",
		"s = '''\n%d\n!\n'''\n":                 "",
		"x = '(' # why?\ny = a == b != c % 2\n": "",
	} {
		if want == "" {
			want = cell
		}
		if got := cellCode(cell); got != want || strings.Count(got, "\n") != strings.Count(cell, "\n") {
			t.Errorf("%q became %q, want %q", cell, got, want)
		}
	}
}
