package java

import (
	"cmp"
	"slices"
	"strings"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// This file writes what Runner.java reads when it starts.

// settings returns the part that may change after the build.
func settings(source lang.Source) []byte {
	var m lang.Request
	if m.Add(source.Seed, source.Trace != nil); source.Trace != nil {
		trace := source.Trace
		m.Add(trace.Lines, trace.From, trace.Cells, trace.Maze, trace.Costs, len(source.Files))
		for _, file := range source.Files {
			m.Add(file.Name, source.LinesBefore(file.Name))
		}
	}
	return m
}

func binaryName(class string) string { return strings.ReplaceAll(class, "/", ".") }

// job returns the classes, and how to enter them.
func (s *solution) job() ([]byte, error) {
	var m lang.Request
	m.Add(len(s.classes))
	for _, class := range s.classes {
		content, err := class.Bytes()
		if err != nil {
			return nil, err
		}
		m.Add(binaryName(class.Name), string(content))
	}
	if s.Mode == lang.RunMain {
		main, _ := s.main()
		m.Add(binaryName(main.class.Name), main.Descriptor != "()V", s.reruns)
		return m, nil
	}
	// The other names are those of Python's classes.
	raises := lists.Filter(s.Observed.Raises, func(name string) bool { return strings.HasSuffix(name, "Exception") })
	m.Add("", s.Observed.Arguments, s.Observed.Printed, len(raises))
	for _, name := range raises {
		m.Add(name)
	}
	shapes := map[*value.Type]int{}
	m.Add(len(s.Functions()))
	for _, f := range s.Functions() {
		owner := ""
		if class, _ := s.find(f); class != nil {
			owner = binaryName(class.Name)
		}
		wanted, at := s.wanted(f)
		m.Add(owner, camelCase(f.Name), int(f.Role), f.Fails, wanted, at.File, at.Line)
		addShape(&m, f.Input(), shapes)
		addShape(&m, f.Output(), shapes)
	}
	if s.Records == nil {
		m.Add("", 0)
		return m, nil
	}
	m.Add(binaryName(packageOf(s.Entry().Text)+s.Records.Class), len(s.Records.Functions))
	for _, f := range s.Records.Functions {
		addShape(&m, f.Input(), shapes)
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
func addShape(m *lang.Request, t *value.Type, known map[*value.Type]int) {
	if number, ok := known[t]; ok {
		m.Add(number)
		return
	}
	known[t] = len(known)
	parts := slices.Clone(t.Fields)
	for _, part := range []*value.Type{t.Key, t.Elem} {
		if part != nil {
			parts = append(parts, value.Field{Type: part})
		}
	}
	m.Add(known[t], cmp.Or(basicKinds[t.Basic], shapeKinds[t.Kind]), t.Name, len(parts))
	for _, part := range parts {
		m.Add(part.Name)
		addShape(m, part.Type, known)
	}
}
