package course

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"example.com/etude/grader/text"
)

// maxNesting keeps the TOML library, whose work grows with the square of the
// depth, quick.
const maxNesting = 500

// ReadTOML decodes a file into the struct that target points to. An unknown
// key is an error that suggests the right one.
func ReadTOML(files fs.FS, path string, target any) error {
	source, err := text.Read(files, path, MaxData)
	if errors.Is(err, fs.ErrNotExist) {
		return missingFile{path}
	} else if err != nil {
		return err
	}
	return decodeTOML(source, path, target)
}

func decodeTOML(source, path string, target any) error {
	if nesting(source) > maxNesting {
		return fmt.Errorf("%s: brackets nest deeper than the limit of %d", path, maxNesting)
	}
	meta, err := toml.Decode(source, target)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return fmt.Errorf("%s:%d: %s%s", path, syntax.Position.Line, syntax.Message, quoteLine(source, syntax.Position.Line))
	} else if err != nil {
		return fmt.Errorf("%s%s", path, typeFault(err))
	}
	for _, key := range meta.Undecoded() {
		if fault := unknownKey(key, reflect.TypeOf(target)); fault != "" {
			return fmt.Errorf("%s%s: %s", path, lineOfKey(source, key[len(key)-1]), fault)
		}
	}
	return nil
}

type missingFile struct{ path string }

func (m missingFile) Error() string { return m.path + ": the file is missing" }
func (m missingFile) Unwrap() error { return fs.ErrNotExist }

// TOMLProse finds the strings and the comments of a TOML text.
var TOMLProse = text.Pattern(`(?s)""".*?"""|'''.*?'''|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#[^\n]*`)

func nesting(source string) (deepest int) {
	if strings.Count(source, "[")+strings.Count(source, "{") <= maxNesting {
		return 0
	}
	depth := 0
	for _, char := range TOMLProse().ReplaceAllString(source, "") {
		switch char {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth--
		}
	}
	return deepest
}

func quoteLine(source string, number int) string {
	lines := strings.Split(source, "\n")
	if number < 1 || number > len(lines) {
		return ""
	}
	return "\n    " + text.Clip(text.Line(strings.TrimSpace(lines[number-1])), 100)
}

// typeFault rewords the library's message about a value of the wrong type,
// which comes as plain text and speaks of Go types.
func typeFault(err error) string {
	parts := regexp.MustCompile(`line (\d+) \(last key "(.*)"\): (?:.*destination has type (.*)|(.*))`).FindStringSubmatch(err.Error())
	if parts == nil {
		return ": " + err.Error()
	}
	wanted := map[string]string{
		"integer": "a whole number, without quotes", "float": "a number, without quotes", "boolean": "true or false, without quotes",
		"string": "text in quotes", "slice": "a list in [brackets], or tables under [[double brackets]]", "map": "a table",
	}[parts[3]]
	if wanted == "" {
		return fmt.Sprintf(":%s: %s: wrong type of value: %s", parts[1], parts[2], parts[3]+parts[4])
	}
	return fmt.Sprintf(":%s: %s: must be %s", parts[1], parts[2], wanted)
}

// unknownKey follows key through the struct t and describes the part that has
// no field. Keys inside free-form values are judged later, by the signature.
func unknownKey(key toml.Key, t reflect.Type) string {
	top := t
	for i, part := range key {
		for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
			t = t.Elem()
		}
		if t.Kind() == reflect.Map {
			t = t.Elem()
			continue
		}
		if t.Kind() != reflect.Struct {
			return ""
		}
		var names []string
		var next reflect.Type
		for _, field := range reflect.VisibleFields(t) {
			if name, _, _ := strings.Cut(field.Tag.Get("toml"), ","); name != "" && name != "-" {
				names = append(names, name)
				if strings.EqualFold(name, part) {
					next = field.Type
				}
			}
		}
		if next == nil && i > 0 && unknownKey(key[i:i+1], top) == "" {
			return fmt.Sprintf("%s stands under [%s]; move it above the first table", part, key[:i])
		} else if next == nil {
			return fmt.Sprintf("unknown key %q; %s", key[:i+1].String(), text.Suggest(part, names))
		}
		t = next
	}
	return ""
}

// lineOfKey returns ":12" for the first line that sets the key. The library
// keeps positions to itself.
func lineOfKey(source, key string) string {
	at := regexp.MustCompile(`(?m)^(?:[^#"'\n]*[\[{,. \t])?` + regexp.QuoteMeta(key) + `[ \t]*[=\].]`).FindStringIndex(source)
	if at == nil {
		return ""
	}
	return fmt.Sprint(":", 1+strings.Count(source[:at[0]], "\n"))
}

// choose puts *word in small letters and checks that it is one of the choices,
// of which the first is the default.
func choose[T ~string](word *T, key string, choices ...T) error {
	*word = T(strings.ToLower(strings.TrimSpace(string(*word))))
	if *word == "" && len(choices) > 0 {
		*word = choices[0]
	}
	if slices.Contains(choices, *word) {
		return nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return fmt.Errorf("%s: unknown value %q; %s", key, *word, text.Suggest(string(*word), names))
}

func chooseEach(words []string, key string, choices []string) error {
	taken := map[string]bool{} // it has an entry for each choice
	for _, choice := range choices {
		taken[choice] = false
	}
	for i := range words {
		if _, plain := taken[words[i]]; !plain {
			if err := choose(&words[i], key, choices...); err != nil {
				return err
			}
		}
		if taken[words[i]] {
			return fmt.Errorf("%s: %q stands twice", key, words[i])
		}
		taken[words[i]] = true
	}
	return nil
}
