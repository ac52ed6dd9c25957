package golang

import (
	"fmt"
	"go/format"
	"go/token"
	"slices"
	"strings"

	"example.com/etude/grader/value"
)

// Stub returns a file of the given package that declares the signature's
// types and its function, with a comment, and is yet to be implemented. With
// no signature it is a program.
func Stub(pkg string, signature *value.Signature, comment string) string {
	if signature == nil {
		pkg, signature = "main", &value.Signature{Name: "main"}
	}
	return StubOf(pkg, signature.Declarations(), func(*value.Signature) string { return comment })
}

// StubOf is Stub for several functions or a class.
func StubOf(pkg string, d *value.Declarations, comment func(*value.Signature) string) string {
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
	source = "package " + PackageName(pkg) + "\n" + source
	formatted, err := format.Source([]byte(source))
	if err != nil { // the compiler will say why
		return source
	}
	return string(formatted)
}

// PackageName turns an exercise's id into the name of a package.
func PackageName(id string) string {
	name := strings.NewReplacer("-", "", "_", "").Replace(id)
	if !token.IsIdentifier(name) {
		return "exercise" + name
	}
	return name
}
