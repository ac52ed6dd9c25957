package java

import (
	"cmp"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// This file writes what Runner.java reads when it starts.

// A message is plain values, one after another.
type message []byte

func (m *message) add(values ...any) {
	for _, v := range values {
		if n, ok := v.(int); ok {
			v = int64(n)
		}
		*m = append(*m, value.Encode(v, value.Number)...) // the type matters only for composite values
	}
}

// settings returns the part that may change after the build.
func settings(source lang.Source) []byte {
	var m message
	if m.add(source.Seed, source.Trace != nil); source.Trace != nil {
		trace, before := source.Trace, firstLines(source.Files)
		m.add(trace.Lines, trace.From, trace.Cells, trace.Maze, trace.Costs, len(source.Files))
		for _, file := range source.Files {
			m.add(file.Name, before[file.Name])
		}
	}
	return m
}

func binaryName(class string) string { return strings.ReplaceAll(class, "/", ".") }

// job returns the classes, and how to enter them.
func (s *solution) job() ([]byte, error) {
	var m message
	m.add(len(s.classes))
	for _, class := range s.classes {
		content, err := class.Bytes()
		if err != nil {
			return nil, err
		}
		m.add(binaryName(class.Name), string(content))
	}
	if s.Mode == lang.RunMain {
		main, _ := s.main()
		m.add(binaryName(main.class.Name), main.Descriptor != "()V")
		return m, nil
	}
	// The other names are those of Python's classes.
	raises := slices.DeleteFunc(slices.Clone(s.Observed.Raises), func(name string) bool { return !strings.HasSuffix(name, "Exception") })
	m.add("", s.Observed.Arguments, s.Observed.Printed, len(raises))
	for _, name := range raises {
		m.add(name)
	}
	shapes := map[*value.Type]int{}
	m.add(len(s.Functions()))
	for _, f := range s.Functions() {
		owner := ""
		if class, _ := s.find(f); class != nil {
			owner = binaryName(class.Name)
		}
		wanted, at := s.wanted(f)
		m.add(owner, camelCase(f.Name), int(f.Role), f.Fails, wanted, at.File, at.Line)
		m.addShape(f.Input(), shapes)
		m.addShape(f.Output(), shapes)
	}
	if s.Records == nil {
		m.add("", 0)
		return m, nil
	}
	m.add(binaryName(packageOf(s.Entry().Text)+s.Records.Class), len(s.Records.Functions))
	for _, f := range s.Records.Functions {
		m.addShape(f.Input(), shapes)
	}
	return m, nil
}

// The kinds of Shape.java.
var (
	shapeKinds = map[value.Kind]string{
		value.Bool: "z", value.Int: "i", value.Int64: "j", value.Uint64: "b", value.BigInt: "b", value.Float: "d", value.String: "s",
		value.Slice: "l", value.Map: "m", value.Pointer: "p", value.Struct: "r", value.Tuple: "u", value.Random: "g",
	}
	basicKinds = map[string]string{"rune": "c", "byte": "y", "uint8": "y", "uint32": "j"}
)

// addShape adds a type's number and then, if that is new, the type.
func (m *message) addShape(t *value.Type, known map[*value.Type]int) {
	if number, ok := known[t]; ok {
		m.add(number)
		return
	}
	known[t] = len(known)
	parts := slices.Clone(t.Fields)
	for _, part := range []*value.Type{t.Key, t.Elem} {
		if part != nil {
			parts = append(parts, value.Field{Type: part})
		}
	}
	m.add(known[t], cmp.Or(basicKinds[t.Basic], shapeKinds[t.Kind]), t.Name, len(parts))
	for _, part := range parts {
		m.add(part.Name)
		m.addShape(part.Type, known)
	}
}
