package java

import (
	"slices"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/lang/java/classfile"
	"example.com/etude/grader/text"
)

// An outliner reads from the class files what each method uses and calls.
type outliner struct {
	*solution
	parts   lang.Outline
	numbers map[*classfile.Method]int
	named   map[string][]method // the methods, and the lambdas by the method that they implement
}

// outline must be called before any code is inserted.
func (s *solution) outline() lang.Outline {
	o := outliner{s, make(lang.Outline, 1+len(s.Functions())), map[*classfile.Method]int{}, map[string][]method{}}
	own := slices.DeleteFunc(slices.Collect(s.methods()), func(m method) bool { return !s.isOwn(m.class) })
	for _, m := range own {
		o.numbers[m.Method], o.named[m.Name] = len(o.parts), append(o.named[m.Name], m)
		o.parts = append(o.parts, lang.Part{Function: true, Place: s.head(m)})
		for _, i := range m.Code.Instructions {
			if lambda, ok := m.class.LambdaAt(i); ok && lambda.Owner == m.class.Name {
				name := "lambda " + m.class.MemberAt(i.Constant()).Name
				o.named[name] = append(o.named[name], method{m.class, m.class.Method(lambda.Name, lambda.Descriptor)})
			}
		}
	}
	for _, m := range own {
		o.read(m)
	}
	for n, f := range s.Functions() {
		_, entries := s.find(f)
		if main, ok := s.main(); ok && s.Mode == lang.RunMain {
			entries = []method{main}
		}
		for _, m := range entries {
			o.parts[n+1].Place = s.head(m)
			o.link(n+1, m.Method, lang.Names, s.head(m))
			o.initialise(0, m.class.Name, s.head(m))
			if m.Flags&classfile.Static == 0 {
				o.link(0, m.class.Method("<init>", "()V"), lang.Names, s.head(m))
			}
		}
	}
	return o.parts
}

func (o *outliner) link(from int, to *classfile.Method, kind lang.LinkKind, at lang.Place) {
	if number, ok := o.numbers[to]; ok {
		o.parts[from].Links = append(o.parts[from].Links, lang.Link{To: number, Kind: kind, Place: at})
	}
}

// initialise links a part to the static initialisers that the use of a class runs.
func (o *outliner) initialise(from int, name string, at lang.Place) {
	for class := o.byName[name]; class != nil; class = o.byName[class.Super] {
		o.link(from, class.Method("<clinit>", "()V"), lang.Names, at)
	}
}

func (o *outliner) read(m method) {
	from := o.numbers[m.Method]
	for _, head := range loopHeads(m.Code) {
		o.parts[from].Uses = append(o.parts[from].Uses, lang.Use{Name: lang.Loop, Place: m.at(o.loopLine(m, head))})
	}
	for _, i := range m.Code.Instructions {
		at := m.at(i.Line)
		if i.Op() == classfile.GetStatic || i.Op() == classfile.PutStatic {
			if field := m.class.MemberAt(i.Constant()); field.Owner != m.class.Name {
				o.initialise(from, field.Owner, at)
			}
		} else if called, ok := calledBy(m.class, i); ok {
			o.call(m, called, i.Op() == classfile.InvokeStatic || i.Op() == classfile.InvokeSpecial, at)
		}
	}
}

var loopWord = text.Pattern(`\b(for|while|do)\b`)

// loopLine returns the line that starts a loop. One without a condition has its head in its body.
func (o *outliner) loopLine(m method, head *classfile.Instruction) int {
	for line := head.Line; line >= o.parts[o.numbers[m.Method]].Place.Line && line > 0; line-- {
		if loopWord().MatchString(bareCode(o.line(m.class, line))) {
			return line
		}
	}
	return head.Line
}

// call notes what a call uses and where it may lead. It is exact if no subclass has a say in that.
func (o *outliner) call(m method, called classfile.Member, exact bool, at lang.Place) {
	from := o.numbers[m.Method]
	owner, inherited := o.resolve(called)
	if !o.isOwn(owner) {
		o.use(m, inherited, at)
	}
	if called.Owner != m.class.Name {
		o.initialise(from, called.Owner, at)
	}
	if called.Name == "<init>" {
		o.handOver(from, called.Owner, at)
	}
	var targets []*classfile.Method
	if owner != nil && owner.Method(called.Name, called.Descriptor).Code != nil {
		targets = append(targets, owner.Method(called.Name, called.Descriptor))
	}
	for _, other := range o.named[called.Name] {
		overrides := other.Descriptor == called.Descriptor && other.class != owner && slices.Contains(o.supertypes(other.class.Name), called.Owner)
		if !exact && overrides && called.Owner != "java/lang/Object" {
			targets = append(targets, other.Method)
		}
	}
	for _, target := range targets {
		if len(targets) == 1 && o.isOwn(owner) {
			o.link(from, target, lang.Calls, at)
		} else {
			o.link(from, target, lang.MayCall, at)
		}
	}
	for _, lambda := range o.named["lambda "+called.Name] {
		if called.OfInterface {
			o.link(from, lambda.Method, lang.MayCall, at)
		}
	}
}

// handOver links the part that makes an object to those of its methods that the library may call.
func (o *outliner) handOver(from int, name string, at lang.Place) {
	types := o.supertypes(name)
	isOpen := slices.ContainsFunc(types, func(t string) bool {
		return !o.isOwn(o.byName[t]) && t != "java/lang/Object" && t != "java/lang/Record"
	})
	for _, t := range types {
		if class := o.byName[t]; class != nil {
			for _, m := range class.Methods {
				mayOverride := m.Flags&(classfile.Static|classfile.Private) == 0 && m.Name != "<init>"
				if mayOverride && (isOpen || m.Name == "equals" || m.Name == "hashCode") {
					o.link(from, m, lang.Names, at)
				}
			}
		}
	}
}

// implicit matches what javac calls by itself, for boxing, joining strings, switches and the like.
var implicit = text.Pattern(`^StringBuilder|\.(valueOf|\w+Value|iterator|hasNext|next|toString|hashCode|equals|clone|requireNonNull|ordinal|getClass|close|addSuppressed)$`)

// use notes a member of the library, or of a given class.
func (o *outliner) use(m method, used classfile.Member, at lang.Place) {
	class, written := simpleName(used.Owner), used.Name
	names := []string{class + "." + used.Name, "." + used.Name}
	if used.Name == "<init>" {
		names, written = []string{class}, class
	}
	if implicit().MatchString(names[0]) && !slices.Contains(strings.Fields(bareCode(o.line(m.class, at.Line))), written) {
		return
	}
	part := &o.parts[o.numbers[m.Method]]
	for _, name := range names {
		part.Uses = append(part.Uses, lang.Use{Name: name, Place: at})
	}
}

// calledBy returns the method that an instruction calls, or makes a lambda of.
func calledBy(class *classfile.Class, i *classfile.Instruction) (classfile.Member, bool) {
	if i.IsCall() {
		return class.MemberAt(i.Constant()), true
	}
	lambda, ok := class.LambdaAt(i)
	return lambda.Member, ok
}
