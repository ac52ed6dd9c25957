package scaffold

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/disk"
	"example.com/etude/grader/lang/languages"
)

const newManifest = `format = %d
title = %s
languages = %s

# Hidden inputs are drawn from the seed. Keep it from students, like the references.
seed = %d

# The order of teaching. Exercises that it leaves out follow, by name.
order = []
`

// startManifest returns course.toml for a new course.
func startManifest(title string, names []string) (string, error) {
	if len(names) == 0 {
		names = languages.Standard.Names()
	}
	manifest := fmt.Sprintf(newManifest, course.Format, course.TOML(title), course.TOML(names), 1+rand.Int64N(1<<53))
	for _, name := range names {
		if languages.Named(name) == nil {
			known := strings.Join(languages.All.Names(), ", ")
			return "", fmt.Errorf("--lang: a new course can start with %s; add %q to its course.toml afterwards, under [language]", known, name)
		}
	}
	return manifest, nil
}

// writeManifest writes course.toml, with the line ends that it had.
func writeManifest(path, manifest string) error {
	if old, _ := os.ReadFile(path); strings.Contains(string(old), "\r\n") {
		manifest = strings.ReplaceAll(manifest, "\n", "\r\n")
	}
	return disk.Replace(path, []byte(manifest))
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
		lines += "  " + course.TOML(id) + ",\n"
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
		return manifest[:last] + comma + " " + strings.Trim(course.TOML(ids), "[]") + manifest[last:]
	}
	tail := strings.TrimSuffix(strings.TrimRight(manifest[last:end], " \t"), "\n")
	return manifest[:last] + comma + tail + "\n" + lines + manifest[end:]
}
