package python

import (
	_ "embed"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// names has a line for each standard module: its name, and the members of those that
// exercises use most. A line such as ".list" has the methods of a type.
//
//go:embed names.txt
var names string

var rules = lang.Rules{Outline: outlineOf, Words: sync.OnceValue(words)}

func words() map[string][]string {
	words := map[string][]string{}
	add := func(word, use string) { words[word] = append(words[word], use) }
	for line := range strings.Lines(names) {
		fields := strings.Fields(line)
		module := fields[0]
		if module != "builtins" && module[0] != '.' {
			add(module, module)
		}
		for _, member := range fields[1:] {
			switch {
			case module == "builtins":
				add(member, member)
			case module[0] != '.':
				add(module+"."+member, module+"."+member)
			default:
				add(member, "."+member)
				add(module[1:]+"."+member, "."+member)
			}
		}
	}
	// Go's words for the same things.
	maps.Copy(words, map[string][]string{"container/heap": {"heapq"}, "math/rand": {"random"}, "regexp": {"re"}})
	return words
}

// outlineOf has the harness's module outline read the files, with Python's own parser.
func outlineOf(source lang.Source, evaluate lang.Evaluate) (lang.Outline, error) {
	signature, err := value.ParseSignature("Outline(files [][]string, mode string, functions []string, structs bool) [][]string", "")
	if err != nil {
		return nil, err
	}
	var files, functions []any
	for _, file := range source.Files {
		files = append(files, []any{file.Name, file.Text})
	}
	for _, f := range source.Functions() {
		if name := style.Function(f); f.Role == value.Method {
			functions = append(functions, f.Class+"."+name)
		} else {
			functions = append(functions, name)
		}
	}
	helper := lang.Source{Files: []lang.File{{Name: "outline.py", Text: "from _etude_outline import outline\n"}}, Signature: signature}
	facts, err := evaluate(helper, files, string(source.Mode), functions, len(source.Signature.Structs) > 0)
	if err != nil {
		return nil, err
	}
	var parts lang.Outline
	for _, fact := range facts.([]any) {
		fields := fact.([]any)
		kind, about := fields[0].(string), fields[1].(string)
		place := lang.ParsePlace(fields[2].(string), fields[3].(string), "")
		switch last := len(parts) - 1; kind {
		case "part", "function":
			parts = append(parts, lang.Part{Function: kind == "function", Place: place})
		case "use":
			parts[last].Uses = append(parts[last].Uses, lang.Use{Name: about, Place: place})
			// A package's functions are methods too: numpy.sort(a) is a.sort().
			if top, _, dotted := strings.Cut(about, "."); dotted && slices.Contains(source.Packages, top) {
				parts[last].Uses = append(parts[last].Uses, lang.Use{Name: path.Ext(about), Place: place})
			}
		default:
			to, _ := strconv.Atoi(about)
			parts[last].Links = append(parts[last].Links, lang.Link{To: to, Kind: lang.LinkKind(kind), Place: place})
		}
	}
	return parts, nil
}
