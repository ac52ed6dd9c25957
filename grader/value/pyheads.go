package value

import (
	"errors"
	"slices"
	"strings"

	"example.com/etude/grader/text"
)

// calledSpecially are the special methods that take and give plain values.
var calledSpecially = strings.Fields("__init__ __len__ __str__ __contains__ __getitem__ __setitem__")

// PythonHeads returns a spec's signature and types for a Python file: its public
// functions or, if that comes after them, its last class, and the types that those name.
func PythonHeads(source string) (signature, types string, err error) {
	var all []statement
	if err := catch(func() { all = tokenize(source).statements(-1) }); err != nil {
		return "", "", err
	}
	var functions []string
	var declared []namedText
	for i, s := range all {
		name := s.peek(1).text
		switch first := s.peek(0).text; {
		case first == "def" && !strings.HasPrefix(name, "_") && !strings.HasPrefix(name, "test_") && name != "main":
			functions = append(functions, s.head())
			signature = strings.Join(functions, "\n")
		case first == "class" && i > 0 && all[i-1].isDataclassDecorator():
			declared = append(declared, namedText{name, all[i-1].text() + "\nclass " + name + ":" + s.dataFields()})
		case first == "class" && !strings.HasPrefix(name, "_") && !strings.Contains(s.text(), "TestCase") && s.methods() != "":
			signature = "class " + name + ":" + s.methods()
		case name == "=":
			declared = append(declared, namedText{first, s.text()})
		case first == "type" && s.peek(2).text == "=":
			declared = append(declared, namedText{name, s.text()})
		}
	}
	if signature == "" {
		return "", "", errors.New("it has no public function, and no class with a public method")
	}
	return signature, usedBy(signature, declared), nil
}

type namedText struct{ name, text string }

// Names in quotes count, and those of parameters and fields do not.
var usedName = text.Pattern(`([\pL_][\pL\pN_]*)(\s*:)?`)

// usedBy returns those of the declarations that a signature needs, in their order.
func usedBy(signature string, declared []namedText) string {
	used := make([]string, len(declared))
	for todo := []string{signature}; len(todo) > 0; todo = todo[1:] {
		for _, match := range usedName().FindAllStringSubmatch(todo[0], -1) {
			i := slices.IndexFunc(declared, func(d namedText) bool { return d.name == match[1] })
			if i >= 0 && match[2] == "" && used[i] == "" {
				used[i], todo = declared[i].text, append(todo, declared[i].text)
			}
		}
	}
	return strings.Join(slices.DeleteFunc(used, func(text string) bool { return text == "" }), "\n\n")
}

// text returns the statement's own line.
func (s statement) text() string { return s.textOf(len(s.tokens)) }

func (s statement) textOf(tokens int) string {
	last := s.tokens[tokens-1]
	return s.source[s.tokens[0].at : last.at+len(last.text)]
}

// head returns a def up to its colon.
func (s statement) head() string {
	depth := 0
	for i, token := range s.tokens {
		if depth += token.nesting(); depth == 0 && token.text == ":" {
			return s.textOf(i)
		}
	}
	return s.text()
}

func (s statement) isDataclassDecorator() bool {
	return s.peek(0).text == "@" && (s.peek(1).text == "dataclass" || s.peek(3).text == "dataclass")
}

func (s statement) dataFields() (lines string) {
	for _, member := range s.body {
		if member.peek(1).text == ":" {
			lines += "\n    " + member.text()
		}
	}
	return lines
}

// methods returns the heads of a class's constructor and public methods, or "" if it has none of the latter.
func (s statement) methods() (lines string) {
	isPublic := false
	for i, member := range s.body {
		name := member.peek(1).text
		isProperty := i > 0 && (s.body[i-1].text() == "@property" || strings.HasSuffix(s.body[i-1].text(), ".setter"))
		if member.peek(0).text == "def" && member.peek(3).text == "self" && !isProperty && (name[0] != '_' || slices.Contains(calledSpecially, name)) {
			lines, isPublic = lines+"\n    "+member.head(), isPublic || name[0] != '_'
		}
	}
	if !isPublic {
		return ""
	}
	return lines
}
