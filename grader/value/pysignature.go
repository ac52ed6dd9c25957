package value

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A pyReader reads declarations in Python's notation. It does so in passes, so
// that a type may be used above its declaration.
type pyReader struct {
	*Declarations
	types  map[string]*Type
	any    *Type
	key    string // of the spec, whose text is being read
	passes [passCount][]func()
}

const (
	aliasPass = iota
	fieldPass
	functionPass
	checkPass // needs all types whole
	passCount
)

func (d *Declarations) readPython(signature, types string) error {
	r := &pyReader{Declarations: d, types: map[string]*Type{}, any: newAny()}
	err := catch(func() {
		r.key = "types"
		r.readStatements(tokenize(types).statements(-1))
		r.key = "signature"
		r.readStatements(tokenize(signature).statements(-1))
		r.any.Elem.addFields(d.Structs)
		for pass := range r.passes {
			for _, read := range r.passes[pass] {
				read()
			}
		}
	})
	if err != nil {
		return fmt.Errorf("%s: %w", r.key, err)
	} else if len(d.Functions) == 0 {
		return fmt.Errorf("%s: it declares no function; add one such as def add(a: int, b: int) -> int", r.key)
	}
	return nil
}

func (r *pyReader) later(pass int, read func()) {
	key := r.key
	r.passes[pass] = append(r.passes[pass], func() { r.key = key; read() })
}

func (r *pyReader) readStatements(all []statement) {
	for i := 0; i < len(all); i++ {
		s := all[i]
		switch first := s.peek(0); {
		case first.text == "import" || first.text == "from":
		case s.accept("@"):
			if s.dottedName() != "dataclass" || i+1 == len(all) || all[i+1].peek(0).text != "class" {
				s.fail(first.at, "the only decorator is @dataclass, above a class")
			}
			i++
			r.readDataclass(all[i], s.cursor)
		case first.text == "def" && r.key == "signature":
			r.later(functionPass, func() { r.readFunction(s, Function) })
		case first.text == "class" && r.key == "signature":
			r.later(functionPass, func() { r.readClass(s) })
		case s.peek(1).text == "=" || s.peek(2).text == "=" && s.accept("type"):
			r.later(aliasPass, func() { r.readAlias(s) })
		case r.key == "signature":
			s.unexpected("def, class, @dataclass or a name for a type")
		default:
			s.unexpected("@dataclass, or a name for a type as in Point = tuple[int, int]")
		}
	}
}

func (r *pyReader) newName(c *cursor) string {
	at, name := c.peek(0).at, c.name()
	if r.types[name] != nil || slices.Contains(pythonTypeNames, name) {
		c.fail(at, "%s is already the name of a type", name)
	}
	return name
}

func (r *pyReader) readAlias(s statement) {
	name := r.newName(s.cursor)
	s.expect("=")
	r.types[name] = r.readType(s.cursor, 0)
	s.expectEnd()
	if t := r.types[name]; t.Kind != Struct && t != r.any {
		r.types[name] = t.named(name)
		r.Named = append(r.Named, r.types[name])
	}
}

// classHead reads "class Name:", and returns the members without docstrings and pass.
func (r *pyReader) classHead(s statement) (string, []statement) {
	s.expect("class")
	name := r.newName(s.cursor)
	if s.accept("(") {
		if s.accept("object"); !s.accept(")") {
			s.fail(s.peek(0).at, "base classes are not supported; leave them out")
		}
	}
	s.expect(":")
	s.expectEnd()
	return name, slices.DeleteFunc(s.body, statement.isFiller)
}

func (s statement) isFiller() bool {
	first := s.peek(0)
	return len(s.tokens) == 1 && len(s.body) == 0 && (first.kind == stringToken || first.text == "pass" || first.text == "...")
}

func (r *pyReader) readDataclass(s statement, decorator *cursor) {
	at := s.peek(0).at
	name, members := r.classHead(s)
	t := &Type{Kind: Struct, Name: name, Python: true}
	if decorator.peek(0).text == "(" {
		for _, option := range decorator.arguments(0) {
			if option.keyword != "frozen" {
				s.fail(option.at, "the only option of a dataclass is frozen=True")
			}
			t.Frozen = option.tag == tagTrue
		}
	}
	decorator.expectEnd()
	r.types[name], r.Structs = t, append(r.Structs, t)
	r.later(fieldPass, func() {
		for _, member := range members {
			if member.peek(1).text != ":" {
				member.unexpected(`a field such as "x: int"; a class with methods has no @dataclass`)
			}
			r.readField(member.cursor, &t.Fields)
			member.expectEnd()
		}
	})
	r.later(checkPass, func() {
		if t.holdsItself() {
			s.fail(at, "%s holds itself; use %[1]s | None", name)
		}
	})
}

func (r *pyReader) readClass(s statement) {
	at := s.peek(0).at
	if len(r.Functions) > 0 {
		s.fail(at, "a signature holds either functions or one class; a class that is only data needs @dataclass")
	}
	name, members := r.classHead(s)
	r.Class, r.Functions = name, []*Signature{{Name: name, Role: Constructor}}
	for _, member := range members {
		r.readFunction(member, Method)
	}
	if len(r.Functions) == 1 {
		s.fail(at, "%s has no method to call; a class that is only data needs @dataclass", name)
	}
}

func (r *pyReader) readFunction(s statement, role Role) {
	at := s.peek(0).at
	if role == Function && r.Class != "" {
		s.fail(at, "a signature holds either functions or one class; indent a method under its class")
	}
	s.expect("def")
	f := &Signature{Name: s.name(), Role: role, Results: []Field{{Type: r.any}}}
	s.expect("(")
	if role == Method {
		s.expect("self")
		s.accept(",")
	}
	s.list(")", func() {
		if s.peek(0).text == "*" {
			s.fail(s.peek(0).at, "parameters with * are not supported; name each one, or take a list")
		} else if !s.accept("/") {
			r.readField(s.cursor, &f.Params)
		}
	})
	if s.accept("->") {
		f.Results[0].Type = r.readType(s.cursor, 0)
	}
	if s.accept(":") && !s.accept("...") {
		s.accept("pass")
	}
	s.expectEnd()
	if body := slices.DeleteFunc(s.body, statement.isFiller); len(body) > 0 {
		s.fail(body[0].peek(0).at, "a signature has no bodies, since students see it; remove this line")
	}
	r.later(checkPass, func() {
		if f.Input().Has(func(t *Type) bool { return t.Form == Iterator }) {
			s.fail(at, "only a result can be an Iterator; pass a list")
		}
	})
	if role == Method && f.Name == "__init__" {
		f.Name, f.Role, f.Results = r.Class, Constructor, nil
		r.Functions[0] = f
	} else {
		r.Functions = append(r.Functions, f)
	}
}

// readField adds a parameter or a member to fields.
func (r *pyReader) readField(c *cursor, fields *[]Field) {
	at, i := c.peek(0).at, len(*fields)
	field := Field{Name: c.name(), Type: r.any}
	if slices.ContainsFunc(*fields, func(f Field) bool { return f.Name == field.Name }) {
		c.fail(at, "the name %s is used twice", field.Name)
	}
	if c.accept(":") {
		field.Type = r.readType(c, 0)
	}
	if c.accept("=") {
		tokens := c.tokens
		l := readDefault(c)
		if l.tag == tagNothing { // as in "names: list[str] = None"
			field.Type = r.union([]*Type{field.Type, pythonType(None)})
		}
		field.Default = &Default{Value: unread{}, Text: c.asPython(tokens[:len(tokens)-len(c.tokens)])}
		r.later(checkPass, func() {
			v, err := newFitter(c.source).fit(l, field.Type)
			if err != nil {
				panic(err)
			}
			field.Default.Value = v
		})
	} else if i > 0 && (*fields)[i-1].Default != nil {
		c.fail(at, "%s needs a default, since it follows one that has a default", field.Name)
	}
	*fields = append(*fields, field)
}

var pythonSpellings = map[string]string{"true": "True", "false": "False", "null": "None", "inf": `float("inf")`, "nan": `float("nan")`}

// asPython returns the text of a literal as Python can run it with no import.
func (c *cursor) asPython(tokens []pyToken) (spelled string) {
	for i, token := range tokens {
		if i > 0 {
			spelled += c.source[tokens[i-1].at+len(tokens[i-1].text) : token.at]
		}
		if isModule := i+1 < len(tokens) && tokens[i+1].text == "."; !isModule && token.text != "." {
			spelled += cmp.Or(pythonSpellings[token.text], token.text)
		}
	}
	return spelled
}

// unread is the value of a default that is declared further down than its use.
type unread struct{}

func readDefault(c *cursor) *literal {
	if c.peek(0).text != "field" {
		return c.literal(0)
	}
	at := c.peek(0).at
	for token := range strings.FieldsSeq("field ( default_factory =") {
		c.expect(token)
	}
	tag, ok := containers[c.peek(0).text]
	if !ok {
		c.unexpected("list, dict or set")
	}
	c.next()
	c.expect(")")
	return &literal{at: at, tag: tag}
}
