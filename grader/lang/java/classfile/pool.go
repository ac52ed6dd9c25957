package classfile

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// The tags of constants.
const (
	tagText            = 1
	tagInteger         = 3
	tagLong            = 5
	tagDouble          = 6
	tagClass           = 7
	tagString          = 8
	tagMethod          = 10
	tagInterfaceMethod = 11
	tagNameAndType     = 12
	tagHandle          = 15
	tagDynamicCall     = 18
)

// constantSizes are the bytes that follow each tag, but for a text's.
var constantSizes = map[int]int{3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}

// A Pool is a class's constants, each with its tag.
type Pool struct {
	constants [][]byte
	added     map[string]int
}

// A Member is a method or a field, as code names it.
type Member struct {
	Owner, Name, Descriptor string
	OfInterface             bool
}

func (p *Pool) readConstants(r *reader) {
	p.constants, p.added = make([][]byte, r.u2()), map[string]int{}
	for i := 1; i < len(p.constants); i++ {
		start := *r
		tag := r.u1()
		if tag == tagText {
			r.take(r.u2())
		} else if size, known := constantSizes[tag]; known {
			r.take(size)
		} else {
			panic(tag)
		}
		if p.constants[i] = start[:len(start)-len(*r)]; tag == tagLong || tag == tagDouble {
			i++
		}
	}
}

// part returns the n-th number of two bytes in a constant.
func (p *Pool) part(index, n int) int {
	return int(binary.BigEndian.Uint16(p.constants[index][1+2*n:]))
}

func (p *Pool) text(index int) string { return string(p.constants[index][3:]) }

// ClassAt returns the name in a class's constant, or "" for the index 0.
func (p *Pool) ClassAt(index int) string {
	if index == 0 {
		return ""
	}
	return p.text(p.part(index, 0))
}

// MemberAt returns what the constant of a method or a field names. That of a dynamic call has no owner.
func (p *Pool) MemberAt(index int) Member {
	tag, named := p.constants[index][0], p.part(index, 1)
	member := Member{Name: p.text(p.part(named, 0)), Descriptor: p.text(p.part(named, 1)), OfInterface: tag == tagInterfaceMethod}
	if tag != tagDynamicCall {
		member.Owner = p.ClassAt(p.part(index, 0))
	}
	return member
}

func (p *Pool) add(constant []byte) int {
	if _, known := p.added[string(constant)]; !known {
		p.added[string(constant)], p.constants = len(p.constants), append(p.constants, constant)
	}
	return p.added[string(constant)]
}

// addText writes a character past the first 65,536 as two, as class files do. What
// has been read from one is not valid UTF-8 in such places, and stays as it is.
func (p *Pool) addText(text string) int {
	var encoded []byte
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if size < 4 {
			encoded = append(encoded, text[:size]...)
		} else {
			for _, half := range utf16.AppendRune(nil, r) {
				encoded = append(encoded, 0xe0|byte(half>>12), 0x80|byte(half>>6)&0x3f, 0x80|byte(half)&0x3f)
			}
		}
		text = text[size:]
	}
	return p.add(append(u2([]byte{tagText}, len(encoded)), encoded...))
}

func (p *Pool) addClass(name string) int { return p.add(u2([]byte{tagClass}, p.addText(name))) }

func (p *Pool) addNameAndType(m Member) int {
	return p.add(u2([]byte{tagNameAndType}, p.addText(m.Name), p.addText(m.Descriptor)))
}

func (p *Pool) addMethod(m Member) int {
	tag := byte(tagMethod)
	if m.OfInterface {
		tag = tagInterfaceMethod
	}
	return p.add(u2([]byte{tag}, p.addClass(m.Owner), p.addNameAndType(m)))
}
