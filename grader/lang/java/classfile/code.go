package classfile

import (
	"encoding/binary"
	"slices"
)

// Code is a method's body. Whatever is inserted must have no jumps and leave the stack
// as it was, so that javac's account of the types at each jump stays true.
type Code struct {
	Instructions []*Instruction
	Variables    []Variable
	Locals       int // slots in use; inserted code takes further ones

	// Prologue runs once on entry. OnThrow, which no constructor may have, runs
	// when an exception leaves the method, and has it on the stack.
	Prologue, OnThrow []byte

	size     int
	stack    int
	handlers [][4]int // from, to, handler, class
	frames   reader
}

// An Instruction is one of those that javac wrote.
type Instruction struct {
	Offset  int
	Bytes   []byte // may be replaced, unless it jumps
	Targets []int  // the offsets to which it may jump
	Line    int
	// StartsLine says that javac marks it as the start of a statement or of a part of one.
	StartsLine bool

	Before, After []byte // a jump to the instruction runs Before too
}

// Op returns its operation.
func (i *Instruction) Op() byte { return i.Bytes[0] }

// Constant returns the index that follows the operation.
func (i *Instruction) Constant() int { return int(binary.BigEndian.Uint16(i.Bytes[1:])) }

// A Variable is a local variable or a parameter.
type Variable struct {
	From, To         int // the offsets between which it has a value
	Name, Descriptor string
	Slot             int
}

// insertedStack is the most that inserted code may put on the stack.
const insertedStack = 10

func (p *Pool) readCode(r reader) *Code {
	code := &Code{stack: r.u2(), Locals: r.u2(), size: r.s4()}
	for rest := reader(r.take(code.size)); len(rest) > 0; {
		code.Instructions = append(code.Instructions, readInstruction(&rest, code.size-len(rest)))
	}
	for range r.u2() {
		code.handlers = append(code.handlers, [4]int{r.u2(), r.u2(), r.u2(), r.u2()})
	}
	attributes, lines := p.readAttributes(&r), map[int]int{}
	code.frames = remove(&attributes, "StackMapTable")
	if r = remove(&attributes, "LineNumberTable"); r != nil {
		for range r.u2() {
			offset := r.u2()
			lines[offset] = r.u2()
		}
	}
	line := 0
	for _, i := range code.Instructions {
		if next, starts := lines[i.Offset]; starts {
			line, i.StartsLine = next, true
		}
		i.Line = line
	}
	if r = remove(&attributes, "LocalVariableTable"); r != nil {
		for range r.u2() {
			from := r.u2()
			code.Variables = append(code.Variables, Variable{from, from + r.u2(), p.text(r.u2()), p.text(r.u2()), r.u2()})
		}
	}
	return code
}

func readInstruction(r *reader, offset int) *Instruction {
	i, start := &Instruction{Offset: offset}, *r
	switch op := byte(r.u1()); {
	case isShortJump(op):
		i.Targets = []int{offset + int(int16(r.u2()))}
	case op == gotoWide:
		i.Targets = []int{offset + r.s4()}
	case op == tableSwitch:
		r.take(padding(offset))
		i.Targets = []int{offset + r.s4()}
		for low, high := r.s4(), r.s4(); low <= high; low++ {
			i.Targets = append(i.Targets, offset+r.s4())
		}
	case op == lookupSwitch:
		r.take(padding(offset))
		i.Targets = []int{offset + r.s4()}
		for range r.s4() {
			r.s4()
			i.Targets = append(i.Targets, offset+r.s4())
		}
	case op == wide:
		r.take(2 * operandBytes(byte(r.u1())))
	default:
		r.take(operandBytes(op))
	}
	i.Bytes = slices.Clip(start[:len(start)-len(*r)])
	return i
}

func padding(switchOffset int) int { return 3 - switchOffset%4 }

// A layout maps old offsets to new ones.
type layout struct {
	label map[int]int // where a jump now goes
	exact map[int]int // where the instruction itself now is
}

func (code *Code) layOut() layout {
	l, at := layout{map[int]int{}, map[int]int{}}, len(code.Prologue)
	for _, i := range code.Instructions {
		l.label[i.Offset] = at
		at += len(i.Before)
		l.exact[i.Offset] = at
		if i.Op() == tableSwitch || i.Op() == lookupSwitch {
			at += padding(at) - padding(i.Offset)
		}
		at += len(i.Bytes) + len(i.After)
	}
	l.label[code.size] = at
	return l
}

// move returns the instruction as it is at its new place, and whether its jump still fits.
func (l layout) move(i *Instruction) ([]byte, bool) {
	distance := func(n int) int { return l.label[i.Targets[n]] - l.exact[i.Offset] }
	switch op := i.Op(); {
	case i.Targets == nil:
		return i.Bytes, true
	case isShortJump(op):
		return u2([]byte{op}, distance(0)), distance(0) == int(int16(distance(0)))
	case op == gotoWide:
		return u4([]byte{op}, distance(0)), true
	}
	table := slices.Clone(i.Bytes[1+padding(i.Offset):])
	for n := range i.Targets {
		at := 4 + 8*n
		if n == 0 {
			at = 0
		} else if i.Op() == tableSwitch {
			at = 8 + 4*n
		}
		binary.BigEndian.PutUint32(table[at:], uint32(distance(n)))
	}
	return slices.Concat([]byte{i.Op()}, make([]byte, padding(l.exact[i.Offset])), table), true
}

func (p *Pool) writeCode(code *Code) ([]byte, error) {
	l, body := code.layOut(), slices.Clone(code.Prologue)
	lines := u2(nil, 0, code.Instructions[0].Line)
	for _, i := range code.Instructions {
		moved, fits := l.move(i)
		if !fits {
			return nil, ErrTooLarge
		}
		if body = append(append(append(body, i.Before...), moved...), i.After...); i.StartsLine {
			lines = u2(lines, l.label[i.Offset], i.Line)
		}
	}
	var handlers, variables []byte
	for _, h := range code.handlers {
		handlers = u2(handlers, l.label[h[0]], l.label[h[1]], l.label[h[2]], h[3])
	}
	frames, count, last := l.moveFrames(code.frames)
	if end := len(body); code.OnThrow != nil {
		handlers, body = u2(handlers, l.label[0], end, end, 0), append(append(body, code.OnThrow...), throw)
		frames = u2(append(u2(append(frames, fullFrame), end-last-1, 0, 1), objectType), p.addClass("java/lang/Throwable"))
		count++
	}
	for _, v := range code.Variables {
		variables = u2(variables, l.label[v.From], l.label[v.To]-l.label[v.From], p.addText(v.Name), p.addText(v.Descriptor), v.Slot)
	}
	if len(body) > 0xffff {
		return nil, ErrTooLarge
	}
	out := append(u4(u2(nil, code.stack+insertedStack, code.Locals), len(body)), body...)
	return p.appendAttributes(append(u2(out, len(handlers)/8), handlers...), []attribute{
		{"StackMapTable", append(u2(nil, count), frames...)},
		{"LineNumberTable", append(u2(nil, len(lines)/4), lines...)},
		{"LocalVariableTable", append(u2(nil, len(variables)/10), variables...)},
	}), nil
}

// The sorts of frame in a StackMapTable, and of the types in them.
const (
	oneItemFrame = 247
	sameFrame    = 251 // those just below drop locals, and those just above add some
	fullFrame    = 255

	objectType        = 7
	uninitializedType = 8
)

// moveFrames rewrites a StackMapTable's frames. It also returns their number and the last one's offset.
func (l layout) moveFrames(r reader) (out []byte, count, last int) {
	copyTypes := func(n int) {
		for range n {
			switch out = append(out, r.take(1)...); out[len(out)-1] {
			case objectType:
				out = u2(out, r.u2())
			case uninitializedType:
				out = u2(out, l.exact[r.u2()])
			}
		}
	}
	if last = -1; r != nil {
		count = r.u2()
	}
	for old, n := -1, 0; n < count; n++ {
		sort := r.u1()
		if sort < 64 {
			old, sort = old+1+sort, sameFrame
		} else if sort < 128 {
			old, sort = old+1+sort-64, oneItemFrame
		} else {
			old += 1 + r.u2()
		}
		out, last = u2(append(out, byte(sort)), l.label[old]-last-1), l.label[old]
		switch {
		case sort == oneItemFrame:
			copyTypes(1)
		case sort == fullFrame:
			for range 2 { // the locals, then the stack
				types := r.u2()
				out = u2(out, types)
				copyTypes(types)
			}
		case sort > sameFrame:
			copyTypes(sort - sameFrame)
		}
	}
	return out, count, last
}
