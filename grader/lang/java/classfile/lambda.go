package classfile

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
)

// A Lambda is what a lambda or a method reference calls.
type Lambda struct {
	Member
	Op byte // by which it is called; New for a constructor
}

const staticHandle = 6

// handleOps are the operations that the kinds of method handle stand for.
var handleOps = map[byte]byte{5: InvokeVirtual, staticHandle: InvokeStatic, 7: InvokeSpecial, 8: New, 9: InvokeInterface}

func (c *Class) handleAt(index int) Lambda {
	handle := c.constants[index]
	return Lambda{c.MemberAt(int(binary.BigEndian.Uint16(handle[2:]))), handleOps[handle[1]]}
}

// LambdaAt returns the lambda that an instruction makes, if it makes one.
func (c *Class) LambdaAt(i *Instruction) (Lambda, bool) {
	if i.Op() != InvokeDynamic {
		return Lambda{}, false
	}
	bootstrap := c.Bootstraps[c.part(i.Constant(), 0)]
	if c.handleAt(bootstrap[0]).Owner != "java/lang/invoke/LambdaMetafactory" {
		return Lambda{}, false
	}
	return c.handleAt(bootstrap[2]), true
}

// ReplaceBootstraps has each dynamic call linked by the static method that replace returns for its own.
func (c *Class) ReplaceBootstraps(replace func(Member) Member) {
	for _, bootstrap := range c.Bootstraps {
		bootstrap[0] = c.addStaticHandle(replace(c.handleAt(bootstrap[0]).Member))
	}
}

func (p *Pool) addStaticHandle(m Member) int {
	return p.add(u2([]byte{tagHandle, staticHandle}, p.addMethod(m)))
}

// Expand turns the method reference that an instruction makes into a lambda that makes the
// call, so that code can be inserted around it. It returns the lambda's new method.
func (c *Class) Expand(i *Instruction) *Method {
	target, _ := c.LambdaAt(i)
	site := c.MemberAt(i.Constant())
	params, result := Types(target.Descriptor)
	code, op := &Code{}, target.Op
	add := func(bytes []byte) {
		code.Instructions = append(code.Instructions, &Instruction{Offset: code.size, Bytes: bytes, Line: i.Line})
		code.size += len(bytes)
	}
	if bound, _ := Types(site.Descriptor); op == New {
		op, result = InvokeSpecial, "L"+target.Owner+";"
		add(append(u2([]byte{New}, c.addClass(target.Owner)), Dup))
	} else if len(bound) > 0 { // its type must be the captured one exactly
		params = slices.Insert(params, 0, bound[0])
	} else if op != InvokeStatic {
		params = slices.Insert(params, 0, "L"+target.Owner+";")
	}
	for _, param := range params {
		add(Load(param, code.Locals))
		code.Locals += Size(param)
	}
	if add(c.Call(op, target.Member)); result == "V" {
		add([]byte{ReturnVoid})
	} else {
		add([]byte{ReturnInt + variant(result)})
	}
	code.stack = code.Locals + 2
	method := &Method{
		Flags: Private | Static | Synthetic, Name: "reference$" + strconv.Itoa(len(c.Methods)),
		Descriptor: "(" + strings.Join(params, "") + ")" + result, Code: code,
	}
	c.Methods = append(c.Methods, method)
	bootstrap := slices.Clone(c.Bootstraps[c.part(i.Constant(), 0)])
	bootstrap[2] = c.addStaticHandle(Member{c.Name, method.Name, method.Descriptor, c.Flags&Interface != 0})
	i.Bytes = u2([]byte{InvokeDynamic}, c.add(u2([]byte{tagDynamicCall}, len(c.Bootstraps), c.addNameAndType(site))), 0)
	c.Bootstraps = append(c.Bootstraps, bootstrap)
	return method
}
