package golang

import (
	"fmt"
	"go/format"
	"go/token"
	"slices"
	"strings"

	"example.com/etude/grader/value"
)

// newStub returns a file that declares the types, and functions or a class that have comments and are yet to be written.
func newStub(pkg string, d *value.Declarations, comment func(*value.Signature) string) string {
	source := ""
	for _, t := range slices.Concat(d.Named, d.Structs) {
		source += "\n" + strings.NewReplacer("{ ", "{\n", "; ", "\n", " }", "\n}").Replace(typeDeclaration(t)) + "\n"
	}
	if d.Class != "" {
		source += fmt.Sprintf("\n// %s has the fields that you choose.\ntype %[1]s struct {\n}\n", d.Class)
	}
	for _, f := range d.Functions {
		source += fmt.Sprintf("\n// %s\nfunc %s {\npanic(\"not implemented\")\n}\n", strings.ReplaceAll(comment(f), "\n", "\n// "), f)
	}
	var imports []string
	for _, used := range [][2]string{{"*big.Int", `"math/big"`}, {"*rand.Rand", `"math/rand/v2"`}} {
		if strings.Contains(source, used[0]) {
			imports = append(imports, used[1])
		}
	}
	if len(imports) == 1 {
		source = "import " + imports[0] + "\n" + source
	} else if len(imports) > 1 {
		source = "import (\n" + strings.Join(imports, "\n") + "\n)\n" + source
	}
	return formatted("package " + PackageName(pkg) + "\n" + source)
}

func formatted(source string) string {
	tidy, err := format.Source([]byte(source))
	if err != nil { // the compiler will say why
		return source
	}
	return string(tidy)
}

// PackageName turns an exercise's id into the name of a package.
func PackageName(id string) string {
	name := strings.NewReplacer("-", "", "_", "").Replace(id)
	if !token.IsIdentifier(name) {
		return "exercise" + name
	}
	return name
}
