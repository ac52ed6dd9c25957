package golang

import (
	"encoding/json"
	"go/ast"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/internal/lists"
)

// embedConfig names the file that tells the compiler what each go:embed pattern stands for.
const embedConfig = "etude-embed.json"

// embedded returns those of the data files that the tests embed, with their embedConfig, or nil.
func embedded(tests []*ast.File, data map[string]string) map[string]string {
	config := struct {
		Patterns map[string][]string
		Files    map[string]string
	}{map[string][]string{}, map[string]string{}}
	files := map[string]string{}
	for _, pattern := range embedPatterns(tests) {
		for _, name := range slices.Sorted(maps.Keys(data)) {
			if embeds(pattern, name) {
				config.Patterns[pattern], config.Files[name], files[name] = append(config.Patterns[pattern], name), name, data[name]
			}
		}
	}
	if len(files) == 0 {
		return nil
	}
	encoded, _ := json.Marshal(config)
	files[embedConfig] = string(encoded)
	return files
}

func embedPatterns(tests []*ast.File) (patterns []string) {
	for _, file := range tests {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if directive, ok := ast.ParseDirective(comment.Slash, comment.Text); ok && directive.Tool == "go" && directive.Name == "embed" {
					args, _ := directive.ParseArgs() // the compiler tells of an error
					for _, arg := range args {
						patterns = append(patterns, arg.Arg)
					}
				}
			}
		}
	}
	return lists.Distinct(patterns)
}

// embeds reports whether a pattern matches a file or a folder above it. Below such a
// folder, names that start with a dot or an underscore are left out, but for "all:".
func embeds(pattern, name string) bool {
	pattern, all := strings.CutPrefix(pattern, "all:")
	for ; name != "."; name = path.Dir(name) {
		if matches, _ := path.Match(pattern, name); matches {
			return true
		}
		if !all && strings.ContainsAny(path.Base(name)[:1], "._") {
			break
		}
	}
	return false
}
