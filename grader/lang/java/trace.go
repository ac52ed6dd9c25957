package java

import (
	"slices"
	"strings"

	"example.com/etude/grader/lang/java/classfile"
	"example.com/etude/grader/text"
)

// trace makes the student's methods report what a view shows: the reads of a maze or the changes
// to a board, or else calls, lines and items. Constructors report nothing.
func (s *solution) trace() {
	for m := range s.methods() {
		isLambda := strings.HasPrefix(m.Name, "lambda$")
		if !s.isOwn(m.class) || m.Flags&classfile.Synthetic != 0 && !isLambda || m.Name == "<clinit>" {
			continue
		}
		t := tracer{m, s.LinesBefore(m.class.File), m.Code.Locals}
		if s.Trace.Cells > 0 {
			t.items("Board")
			m.Code.Prologue = slices.Concat(m.Code.Prologue, t.arguments(), t.hook("Board.enter", classfile.Object, s.head(m).Line))
		} else if m.Name != "<init>" {
			t.items("Items")
			t.calls(s.head(m).Line, isLambda)
			t.lines()
		}
	}
}

type tracer struct {
	method
	linesBefore int
	spare       int // the first free slot
}

// hook returns the code that calls the harness with what is on the stack, and then a line.
func (t tracer) hook(name, params string, line int) []byte {
	return append(t.class.Int(t.linesBefore+line), t.harness(name, "("+params+"I)V")...)
}

func (t tracer) boxed(o operand) []byte {
	return append(classfile.Load(o.descriptor, o.slot), t.class.Box(o.descriptor)...)
}

// arguments returns the code that pushes an array of them.
func (t tracer) arguments() []byte {
	params, _ := classfile.Types(t.Descriptor)
	slot := 1
	if t.Flags&classfile.Static != 0 {
		slot = 0
	}
	var items [][]byte
	for _, param := range params {
		items, slot = append(items, t.boxed(operand{param, slot})), slot+classfile.Size(param)
	}
	return t.class.Array(items)
}

func (t tracer) calls(line int, isLambda bool) {
	name, receiver := t.Name, []byte{classfile.Null}
	if isLambda {
		name = "lambda"
	}
	if t.Flags&classfile.Static == 0 {
		receiver = classfile.Load(classfile.Object, 0)
	}
	t.Code.Prologue = slices.Concat(t.Code.Prologue, t.class.Text(name), receiver, t.arguments(),
		t.hook("Trace.enter", "Ljava/lang/String;"+classfile.Object+"["+classfile.Object, line))
	t.Code.OnThrow = append([]byte{classfile.Dup}, t.harness("Trace.thrown", "(Ljava/lang/Throwable;)V")...)
	_, result := classfile.Types(t.Descriptor)
	for _, i := range t.Code.Instructions {
		if i.Op() == classfile.ReturnVoid {
			i.Before = append(i.Before, t.hook("Trace.leave", "", i.Line)...)
		} else if i.Op() >= classfile.ReturnInt && i.Op() < classfile.ReturnVoid {
			i.Before = slices.Concat(i.Before, classfile.Copy(result), t.class.Box(result), t.hook("Trace.leave", classfile.Object, i.Line))
		}
	}
}

// lines offers the variables that are in scope at the start of each line.
func (t tracer) lines() {
	for _, i := range t.Code.Instructions {
		if !i.StartsLine {
			continue
		}
		var code []byte
		for _, v := range t.inScope(i) {
			passed := v.Descriptor
			if len(passed) > 1 {
				passed = classfile.Object
			}
			code = slices.Concat(code, classfile.Load(passed, v.Slot), t.class.Text(v.Name), t.harness("Trace.variable", "("+passed+"Ljava/lang/String;)V"))
		}
		i.Before = slices.Concat(code, t.hook("Trace.reach", "", i.Line), i.Before)
	}
}

func (t tracer) inScope(i *classfile.Instruction) []classfile.Variable {
	variables := slices.DeleteFunc(slices.Clone(t.Code.Variables), func(v classfile.Variable) bool {
		return i.Offset < v.From || i.Offset >= v.To || strings.Contains(v.Name, "$")
	})
	slices.SortFunc(variables, func(a, b classfile.Variable) int { return a.Slot - b.Slot })
	return variables
}

// itemTypes are those of the operations that store into an array, in their order.
var itemTypes = []string{"I", "J", "F", "D", classfile.Object, "I", "I", "I"}

// These two match a method's class, name and descriptor.
var (
	itemRead   = text.Pattern(`(List\.get\(I|Map\.(get|getOrDefault|containsKey)\(L)`)
	itemStored = text.Pattern(`(List\.set\(I|Map\.(put|putIfAbsent|merge|compute\w*)\(L)`)
)

// items tells a class of the harness of each item that is read or stored, and of the fields that hold them.
func (t tracer) items(listener string) {
	container, index := operand{classfile.Object, t.spare}, operand{"I", t.spare + 1}
	t.Code.Locals = max(t.Code.Locals, t.spare+4)
	keep := slices.Concat([]byte{classfile.Dup2}, classfile.Store("I", index.slot), classfile.Store(classfile.Object, container.slot))
	for _, i := range t.Code.Instructions {
		tell := func(what string, container, key operand) {
			i.After = slices.Concat(i.After, t.boxed(container), t.boxed(key), t.hook(listener+"."+what, classfile.Object+classfile.Object, i.Line))
		}
		switch op := int(i.Op()); {
		case op >= classfile.LoadItem && op < classfile.LoadItem+len(itemTypes):
			i.Before = append(i.Before, keep...)
			tell("read", container, index)
		case op >= classfile.StoreItem && op < classfile.StoreItem+len(itemTypes):
			item := itemTypes[op-classfile.StoreItem]
			i.Before = slices.Concat(i.Before, classfile.Store(item, t.spare+2), keep, classfile.Load(item, t.spare+2))
			tell("stored", container, index)
		case op == classfile.GetStatic && listener == "Items" && holdsItems(t.class.MemberAt(i.Constant())):
			i.After = slices.Concat(i.After, []byte{classfile.Dup}, t.class.Text(t.class.MemberAt(i.Constant()).Name),
				t.harness("Trace.field", "("+classfile.Object+"Ljava/lang/String;)V"))
		case op == classfile.InvokeVirtual || op == classfile.InvokeInterface:
			called := t.class.MemberAt(i.Constant())
			if isRead := itemRead().MatchString(spell(called)); isRead || itemStored().MatchString(spell(called)) {
				operands := t.keepOperands(i, called, t.spare)
				tell(map[bool]string{true: "read", false: "stored"}[isRead], operands[receiverOperand], operands["0"])
			}
		}
	}
}

// holdsItems reports whether a field that the student has declared is an array or a collection.
func holdsItems(field classfile.Member) bool {
	return (letter(field.Descriptor) == 'a' || letter(field.Descriptor) == 'c') && !strings.Contains(field.Name, "$")
}
