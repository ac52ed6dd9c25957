package author

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang/languages"
)

// cTable lets a course take programs in C, and shows how to add another language.
const cTable = `
[language.c]
extension = "c"
build = "cc -O2 -o program {file} -lm"
run = "./program"
`

// startManifest fills in a new course's manifest, and returns its text.
func startManifest(m *course.Manifest, title string, languages []string) (string, error) {
	if m.Languages = languages; len(languages) == 0 {
		m.Languages = []string{"go", "python"}
	}
	if i := slices.IndexFunc(languages, func(l string) bool { return !isCounted(l) && l != "c" }); i >= 0 {
		return "", fmt.Errorf("--lang: a new course can start with go, python and c; add %q to its course.toml afterwards, under [language]", languages[i])
	}
	manifest := fmt.Sprintf(`format = %d
title = %s
languages = %s

# Hidden inputs are drawn from the seed. Keep it from students, like the references.
seed = %d

# The order of teaching. Exercises that it leaves out follow, by name.
order = []
`, course.Format, quote(title), quote(m.Languages), 1+rand.Int64N(1<<53))
	if slices.Contains(languages, "c") {
		m.Commands = map[string]course.Commands{"c": {Extension: "c"}}
		manifest += cTable
	}
	return manifest, nil
}

// appendToOrder adds ids to the order of a manifest that loads, and leaves its
// comments and layout as they are.
func appendToOrder(manifest string, ids []string) string {
	// In the mask, comments are blank and strings hold nothing that looks like TOML.
	mask := course.TOMLProse().ReplaceAllStringFunc(manifest, func(token string) string {
		switch {
		case token[0] == '#':
			return strings.Repeat(" ", len(token))
		case strings.EqualFold(token[1:len(token)-1], "order"): // a key may stand in quotes
			return " order "
		}
		return strings.Repeat("x", len(token))
	})
	lines := ""
	for _, id := range ids {
		lines += "  " + quote(id) + ",\n"
	}
	list := regexp.MustCompile(`(?mi)^[ \t]*order[ \t]*=[ \t]*\[([^\]]*)\]`).FindStringSubmatchIndex(mask)
	if list == nil {
		// After the last key that is outside of any table.
		top := mask
		if table := regexp.MustCompile(`(?m)^[ \t]*\[`).FindStringIndex(mask); table != nil {
			top = mask[:table[0]]
		}
		end := len(strings.TrimRight(top, " \t\n"))
		end += strings.IndexByte(manifest[end:]+"\n", '\n')
		return manifest[:end] + "\norder = [\n" + lines + "]" + manifest[end:]
	}
	start, end := list[2], list[3]
	items := strings.ReplaceAll(mask[start:end], " order ", "xxxxxxx")
	last := start + len(strings.TrimRight(items, " \t\n"))
	comma := ""
	if last > start && mask[last-1] != ',' {
		comma = ","
	}
	if last > start && !strings.Contains(items, "\n") {
		return manifest[:last] + comma + " " + strings.Trim(quote(ids), "[]") + manifest[last:]
	}
	tail := strings.TrimSuffix(strings.TrimRight(manifest[last:end], " \t"), "\n")
	return manifest[:last] + comma + tail + "\n" + lines + manifest[end:]
}

func isCounted(name string) bool { return languages.Named(name) != nil }
