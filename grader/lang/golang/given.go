package golang

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"

	"example.com/etude/grader/lang"
)

func (f *sourceFile) isGiven() bool { return slices.Index(f.files, f) >= len(f.Files) }

// compiledFiles returns a source's own files, and then the given ones that are Go.
// A generator or a checker gets only those that it uses, as another may call the solution.
func compiledFiles(source lang.Source) []lang.File {
	given := source.GivenCode(".go")
	if !source.Helper || len(given) == 0 {
		return slices.Concat(source.Files, given)
	}
	tree := func(file lang.File) *ast.File {
		parsed, _ := parse(token.NewFileSet(), file.Name, file.Text) // read tells of an error
		return parsed
	}
	files, declared := slices.Clone(source.Files), map[string]ast.Node{}
	for i := 0; i < len(files); i++ {
		user, used := tree(files[i]), map[string]bool{}
		maps.Insert(declared, topLevel(user))
		for name := range plainNames(user, memberNames(user)) {
			used[name.Name] = declared[name.Name] == nil
		}
		given = slices.DeleteFunc(given, func(file lang.File) bool {
			for name := range topLevel(tree(file)) {
				if used[name] {
					files = append(files, file)
					return true
				}
			}
			return false
		})
	}
	return files
}
