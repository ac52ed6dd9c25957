package classfile

import (
	"slices"
	"strings"
)

// The operations that are looked for or inserted.
const (
	Null            = 0x01
	LoadItem        = 0x2e // of an int array; the seven after it are for the other types
	LoadObjectItem  = 0x32
	StoreItem       = 0x4f // likewise
	StoreObjectItem = 0x53
	Dup             = 0x59
	Dup2            = 0x5c
	IntToLong       = 0x85
	ReturnInt       = 0xac // likewise, up to ReturnVoid
	ReturnVoid      = 0xb1
	GetStatic       = 0xb2
	PutStatic       = 0xb3
	GetField        = 0xb4
	PutField        = 0xb5
	InvokeVirtual   = 0xb6
	InvokeSpecial   = 0xb7
	InvokeStatic    = 0xb8
	InvokeInterface = 0xb9
	InvokeDynamic   = 0xba
	New             = 0xbb
	NewArray        = 0xbc
	NewObjectArray  = 0xbd
	NewNestedArray  = 0xc5

	loadConstant = 0x13
	load         = 0x15
	store        = 0x36
	increment    = 0x84
	tableSwitch  = 0xaa
	lookupSwitch = 0xab
	throw        = 0xbf
	wide         = 0xc4
	gotoWide     = 0xc8
)

// Object is the descriptor of any reference.
const Object = "Ljava/lang/Object;"

func isShortJump(op byte) bool { return op >= 0x99 && op <= 0xa8 || op == 0xc6 || op == 0xc7 }

func operandBytes(op byte) int {
	switch {
	case op == 0x10, op == 0x12, op >= load && op <= load+4, op >= store && op <= store+4, op == 0xa9, op == NewArray:
		return 1
	case op == 0x11, op == 0x13, op == 0x14, op == increment, op >= GetStatic && op <= InvokeStatic, op == New, op == NewObjectArray, op == 0xc0, op == 0xc1:
		return 2
	case op == NewNestedArray:
		return 3
	case op == InvokeInterface, op == InvokeDynamic:
		return 4
	}
	return 0
}

// IsCall reports whether the instruction calls the member that its constant names.
func (i *Instruction) IsCall() bool { return i.Op() >= InvokeVirtual && i.Op() <= InvokeInterface }

// IsConstant reports whether the instruction pushes a constant.
func (i *Instruction) IsConstant() bool { return i.Op() > Null && i.Op() <= loadConstant }

// LoadsClass reports whether the instruction pushes a class literal.
func (p *Pool) LoadsClass(i *Instruction) bool {
	const loadNearConstant = 0x12 // its index has one byte
	return i.Op() == loadConstant && p.constants[i.Constant()][0] == tagClass || i.Op() == loadNearConstant && p.constants[i.Bytes[1]][0] == tagClass
}

// IsArithmetic reports whether the instruction adds, subtracts, multiplies, divides or shifts two ints.
func (i *Instruction) IsArithmetic() bool {
	return slices.Contains([]byte{0x60, 0x64, 0x68, 0x6c, 0x78, 0x7a}, i.Op())
}

// IntLocal returns the slot of the int variable that the instruction loads or changes, or -1.
func (i *Instruction) IntLocal() (slot int, changes bool) {
	const loadFirst, storeFirst = 0x1a, 0x3b // each is followed by those for the next three slots
	switch op := i.Op(); {
	case op == load, op == store, op == increment:
		return int(i.Bytes[1]), op != load
	case op == wide && (i.Bytes[1] == store || i.Bytes[1] == increment):
		return int(i.Bytes[2])<<8 | int(i.Bytes[3]), true
	case op >= loadFirst && op < loadFirst+4:
		return int(op - loadFirst), false
	case op >= storeFirst && op < storeFirst+4:
		return int(op - storeFirst), true
	}
	return -1, false
}

// Size returns the slots that values of the types take.
func Size(types ...string) (slots int) {
	for _, t := range types {
		if slots++; t == "J" || t == "D" {
			slots++
		}
	}
	return slots
}

// variant returns how far an operation for a type is from that for an int.
func variant(t string) byte {
	if t[0] == 'L' || t[0] == '[' {
		return 4
	}
	return byte(1 + strings.IndexByte("JFD", t[0]))
}

func local(op byte, slot int) []byte {
	if slot > 0xff {
		return u2([]byte{wide, op}, slot)
	}
	return []byte{op, byte(slot)}
}

// Load returns the code that pushes a local variable.
func Load(t string, slot int) []byte { return local(load+variant(t), slot) }

// Store returns the code that pops into a local variable.
func Store(t string, slot int) []byte { return local(store+variant(t), slot) }

// Copy returns the code that doubles the value on the stack.
func Copy(t string) []byte {
	if Size(t) == 2 {
		return []byte{Dup2}
	}
	return []byte{Dup}
}

// Int returns the code that pushes a number.
func (p *Pool) Int(n int) []byte { return u2([]byte{loadConstant}, p.add(u4([]byte{tagInteger}, n))) }

// Text returns the code that pushes a string.
func (p *Pool) Text(s string) []byte {
	return u2([]byte{loadConstant}, p.add(u2([]byte{tagString}, p.addText(s))))
}

// Call returns the code that calls a method.
func (p *Pool) Call(op byte, m Member) []byte {
	code := u2([]byte{op}, p.addMethod(m))
	if params, _ := Types(m.Descriptor); op == InvokeInterface {
		return append(code, byte(1+Size(params...)), 0)
	}
	return code
}

var boxes = map[string]string{"Z": "Boolean", "B": "Byte", "C": "Character", "S": "Short", "I": "Integer", "J": "Long", "F": "Float", "D": "Double"}

// Box returns the code that makes an object of the value on the stack.
func (p *Pool) Box(t string) []byte {
	if boxes[t] == "" {
		return nil
	}
	owner := "java/lang/" + boxes[t]
	return p.Call(InvokeStatic, Member{Owner: owner, Name: "valueOf", Descriptor: "(" + t + ")L" + owner + ";"})
}

// Array returns the code that makes an array of the objects that each of the items pushes.
func (p *Pool) Array(items [][]byte) []byte {
	code := u2(append(p.Int(len(items)), NewObjectArray), p.addClass("java/lang/Object"))
	for i, item := range items {
		code = slices.Concat(code, []byte{Dup}, p.Int(i), item, []byte{StoreObjectItem})
	}
	return code
}
