package golang

import (
	"go/ast"
	"go/build"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/etude/grader/lang"
)

// goroot asks the go command, since a test that is built with -trimpath does not know it.
func goroot(t testing.TB) string {
	output, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(output))
}

func TestNamesResolveAsTheTypeCheckerHasIt(t *testing.T) {
	t.Parallel()
	for _, path := range []string{"go/parser", "text/template", "slices", "net/http"} {
		pkg, err := build.ImportDir(filepath.Join(goroot(t), "src", path), 0)
		if err != nil {
			t.Fatal(err)
		}
		set := token.NewFileSet()
		var files []*ast.File
		for _, name := range pkg.GoFiles {
			content, _ := os.ReadFile(filepath.Join(pkg.Dir, name))
			file, err := parse(set, name, string(content))
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
		info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
		checked, _ := (&types.Config{Error: func(error) {}}).Check(path, set, files, info) // imports are left unresolved
		found, fields, compared := findScopes(files...), memberNames(files...), 0
		for _, file := range files {
			for name := range plainNames(file, fields) {
				object := info.Uses[name]
				variable, isVariable := object.(*types.Var)
				_, isImport := object.(*types.PkgName)
				_, isLabel := object.(*types.Label)
				// A receiver's type parameters are not followed.
				if object == nil || isLabel || isVariable && variable.IsField() || isTypeParam(object) {
					continue
				}
				own := object.Pkg() == checked && !isImport
				if compared++; found.declares(name) != own || (found.kind(name) == token.VAR) != isVariable {
					t.Errorf("%s: %s is %v, not %v", set.Position(name.Pos()), name.Name, object, found.kind(name))
				}
			}
		}
		if compared < 1000 {
			t.Errorf("only %d names of %s were compared", compared, path)
		}
	}
}

func isTypeParam(object types.Object) bool {
	_, isType := object.(*types.TypeName)
	_, isParam := object.Type().(*types.TypeParam)
	return isType && isParam
}

func TestAVariableHidesAPackage(t *testing.T) {
	for body, want := range map[string]bool{"_ = os.Stdin": true, "os := struct{ Stdin int }{}; _ = os.Stdin": false} {
		s, _ := read(lang.Source{Files: []lang.File{{Name: "a.go", Text: "package p\nimport \"os\"\nfunc F() {" + body + "}"}}, Mode: lang.CallFunctions})
		if s.scopes = findScopes(s.trees()...); s.files[0].readsInput() != want {
			t.Errorf("%s: want %t", body, want)
		}
	}
}

func TestAPackageThatGoHasLostIsStillStandard(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, fstest.MapFS{
		"api/go1.txt":             {Data: []byte("\npkg sort, func Ints([]int)\n")},
		"src/syscall/js/js_js.go": {Data: []byte("package js")},
	}); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{"sort": true, "utils": false, "syscall/js": false} {
		if (&toolchain{GOROOT: root}).isStandard(path) != want {
			t.Errorf("%s: want %t", path, want)
		}
	}
}
