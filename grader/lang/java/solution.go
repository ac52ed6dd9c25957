package java

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/java/classfile"
	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// A solution is a source that javac has compiled.
type solution struct {
	lang.Source
	classes []*classfile.Class // the likeliest to be the entry first
	byName  map[string]*classfile.Class
	reruns  bool // one JVM may run it on many inputs

	// These two are filled in when they are first needed.
	fileLines   map[string][]string
	assignments map[classfile.Member][]assignment // to each field
}

// A method is one of a solution's own, with its class.
type method struct {
	class *classfile.Class
	*classfile.Method
}

func newSolution(source lang.Source, compiled [][]byte) (*solution, error) {
	s := &solution{Source: source, byName: map[string]*classfile.Class{}}
	for _, content := range compiled {
		class, err := classfile.Parse(content)
		if err != nil {
			return nil, err
		}
		s.classes, s.byName[class.Name] = append(s.classes, class), class
	}
	rank := func(c *classfile.Class) int {
		return slices.Index([]bool{
			c.File == s.Entry().Name && path.Base(c.Name)+extension == c.File,
			c.File == s.Entry().Name && c.Flags&classfile.Public != 0 && !strings.Contains(c.Name, "$"),
			c.File == s.Entry().Name && !strings.Contains(c.Name, "$"),
			s.isOwn(c), true,
		}, true)
	}
	slices.SortStableFunc(s.classes, func(a, b *classfile.Class) int { return cmp.Compare(rank(a), rank(b)) })
	return s, nil
}

// isOwn reports whether a class is the student's, and not given.
func (s *solution) isOwn(c *classfile.Class) bool {
	return c != nil && slices.ContainsFunc(s.Files, func(f lang.File) bool { return f.Name == c.File })
}

// methods yields those that have a body.
func (s *solution) methods() iter.Seq[method] {
	return func(yield func(method) bool) {
		for _, class := range s.classes {
			for _, m := range class.Methods {
				if m.Code != nil && !yield(method{class, m}) {
					return
				}
			}
		}
	}
}

func (m method) at(line int) lang.Place { return lang.Place{File: m.class.File, Line: line} }

// head returns the line that declares a method. A class file has only those of its statements.
func (s *solution) head(m method) lang.Place {
	first, name := m.Code.Instructions[0].Line, m.Name
	if name == "<init>" {
		name = simpleName(m.class.Name)
	}
	lines := s.lines(m.class)
	for line := min(first, len(lines)); line > 0 && m.Flags&classfile.Synthetic == 0; line-- {
		for _, head := range methodHead().FindAllStringSubmatch(lines[line-1], -1) {
			if head[2] == name && head[1] != "return" && head[1] != "new" {
				return m.at(line)
			}
		}
	}
	return m.at(first)
}

// methodHead matches a word or a type, and then a name before a bracket.
var methodHead = text.Pattern(`([\pL\pN_$]+|[>\]])\s+([\pL\pN_$]+)\s*\(`)

// lines returns those of a class's file, or none if it is given.
func (s *solution) lines(c *classfile.Class) []string {
	if s.fileLines == nil {
		s.fileLines = map[string][]string{}
		for _, file := range s.Files {
			s.fileLines[file.Name] = strings.Split(file.Text, "\n")
		}
	}
	return s.fileLines[c.File]
}

// line returns the text of a line, or "".
func (s *solution) line(c *classfile.Class, number int) string {
	if lines := s.lines(c); number > 0 && number <= len(lines) {
		return lines[number-1]
	}
	return ""
}

// simpleName turns java/util/Map$Entry into Entry.
func simpleName(class string) string { return class[strings.LastIndexAny(class, "/$")+1:] }

// resolve returns the solution's class that declares a method. If none does, it returns
// the method as a member of the library's class from which it is inherited.
func (s *solution) resolve(m classfile.Member) (*classfile.Class, classfile.Member) {
	inherited := m
	for class := s.byName[m.Owner]; class != nil; class = s.byName[class.Super] {
		if inherited.Owner = class.Super; class.Method(m.Name, m.Descriptor) != nil {
			return class, m
		}
	}
	for _, name := range s.supertypes(m.Owner) {
		if class := s.byName[name]; class != nil && class.Method(m.Name, m.Descriptor) != nil {
			return class, m
		}
	}
	return nil, inherited
}

// supertypes returns a class and all that it extends or implements, as far as the solution declares that.
func (s *solution) supertypes(name string) []string {
	names := []string{name}
	for i := 0; i < len(names); i++ {
		if class := s.byName[names[i]]; class != nil {
			for _, above := range append([]string{class.Super}, class.Interfaces...) {
				if !slices.Contains(names, above) {
					names = append(names, above)
				}
			}
		}
	}
	return names
}

// main returns the method at which a program starts. Since Java 25 it need not be static, or take arguments.
func (s *solution) main() (method, bool) {
	for _, class := range s.classes {
		if m := cmp.Or(class.Method("main", "([Ljava/lang/String;)V"), class.Method("main", "()V")); m != nil && m.Code != nil {
			return method{class, m}, true
		}
	}
	return method{}, false
}

// find returns the class in which a function is to be looked for, if there is one, and the
// methods that may stand for it. The harness chooses among them by their types.
func (s *solution) find(f *value.Signature) (owner *classfile.Class, found []method) {
	name := camelCase(f.Name)
	if f.Role == value.Constructor {
		name = "<init>"
	}
	if f.Role != value.Function {
		i := slices.IndexFunc(s.classes, func(c *classfile.Class) bool { return simpleName(c.Name) == f.Class })
		if i < 0 {
			return nil, nil
		}
		owner = s.classes[i]
	}
	for m := range s.methods() {
		params, _ := classfile.Types(m.Descriptor)
		if m.Name == name && len(params) == len(f.Params) && m.Flags&classfile.Synthetic == 0 {
			if owner = cmp.Or(owner, m.class); m.class == owner || f.Role == value.Method && slices.Contains(s.supertypes(owner.Name), m.class.Name) {
				found = append(found, m)
			}
		}
	}
	return owner, found
}

// wanted returns what to say, and where, of a function that is not declared as it should be.
func (s *solution) wanted(f *value.Signature) (string, lang.Place) {
	name, places := style.Function(f), map[string]lang.Place{}
	var names []string
	for m := range s.methods() {
		declared := m.Name
		if declared == "<init>" && f.Role == value.Constructor {
			declared = simpleName(m.class.Name)
		}
		if s.isOwn(m.class) && m.Flags&classfile.Synthetic == 0 && places[declared].Line == 0 {
			names, places[declared] = append(names, declared), s.head(m)
		}
	}
	message := "the exercise needs: " + declaration(f)
	if at, ok := places[name]; ok {
		return message, at
	} else if f.Role == value.Constructor {
		return "there is no class " + name + "; " + message, places[text.Nearest(name, names)]
	}
	return "there is no method " + name + "; " + message, places[text.Nearest(name, names)]
}

// readsInput reports whether a function's own code names standard input. A main is not run.
func (s *solution) readsInput() bool {
	for m := range s.methods() {
		for _, i := range m.Code.Instructions {
			if s.Mode == lang.CallFunctions && m.Name != "main" && i.Op() == classfile.GetStatic {
				if field := m.class.MemberAt(i.Constant()); field.Owner == "java/lang/System" && field.Name == "in" {
					return true
				}
			}
		}
	}
	return false
}
