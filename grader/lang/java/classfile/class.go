// Package classfile reads the class files that javac writes, inserts code into their
// methods, and writes them again. The format is chapter 4 of the JVM Specification.
package classfile

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
)

// The flags of classes and methods.
const (
	Public    = 0x0001
	Private   = 0x0002
	Static    = 0x0008
	Native    = 0x0100
	Interface = 0x0200
	Synthetic = 0x1000
)

// ErrTooLarge says that a class has outgrown what the format can hold.
var ErrTooLarge = errors.New("the class is too large")

// A Class is one class file. Its names have slashes, as in java/util/List.
type Class struct {
	Pool
	Flags       int
	Name, Super string
	Interfaces  []string
	File        string // of its source
	Methods     []*Method
	Bootstraps  [][]int // for each, the constants of its method and its arguments

	version    []byte
	middle     []byte // from the flags to the fields
	attributes []attribute
}

// A Method is a method, a constructor or a static initialiser.
type Method struct {
	Flags            int
	Name, Descriptor string
	Code             *Code // nil if it has no body

	attributes []attribute
}

type attribute struct {
	name    string
	content []byte
}

// A reader consumes bytes. Past their end it panics, which Parse turns into an error.
type reader []byte

func (r *reader) take(n int) []byte {
	taken := (*r)[:n:n]
	*r = (*r)[n:]
	return taken
}

func (r *reader) u1() int { return int(r.take(1)[0]) }
func (r *reader) u2() int { return int(binary.BigEndian.Uint16(r.take(2))) }
func (r *reader) s4() int { return int(int32(binary.BigEndian.Uint32(r.take(4)))) }

func u2(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		out = binary.BigEndian.AppendUint16(out, uint16(n))
	}
	return out
}

func u4(out []byte, n int) []byte { return binary.BigEndian.AppendUint32(out, uint32(n)) }

// Parse reads a class file.
func Parse(content []byte) (c *Class, err error) {
	defer func() {
		if recover() != nil {
			c, err = nil, errors.New("the class file is in a format that etude does not know")
		}
	}()
	r := reader(slices.Clip(content))
	c = &Class{version: r.take(8)}
	c.readConstants(&r)
	start := r
	c.Flags, c.Name, c.Super = r.u2(), c.ClassAt(r.u2()), c.ClassAt(r.u2())
	for range r.u2() {
		c.Interfaces = append(c.Interfaces, c.ClassAt(r.u2()))
	}
	for range r.u2() { // the fields
		r.take(6)
		c.readAttributes(&r)
	}
	c.middle = start[:len(start)-len(r)]
	for range r.u2() {
		m := &Method{Flags: r.u2(), Name: c.text(r.u2()), Descriptor: c.text(r.u2()), attributes: c.readAttributes(&r)}
		if code := remove(&m.attributes, "Code"); code != nil {
			m.Code = c.readCode(code)
		}
		c.Methods = append(c.Methods, m)
	}
	c.attributes = c.readAttributes(&r)
	for _, a := range c.attributes {
		if a.name == "SourceFile" {
			c.File = c.text(int(binary.BigEndian.Uint16(a.content)))
		}
	}
	if r = remove(&c.attributes, "BootstrapMethods"); r != nil {
		for range r.u2() {
			bootstrap := []int{r.u2()}
			for range r.u2() {
				bootstrap = append(bootstrap, r.u2())
			}
			c.Bootstraps = append(c.Bootstraps, bootstrap)
		}
	}
	return c, nil
}

func (p *Pool) readAttributes(r *reader) (all []attribute) {
	for range r.u2() {
		all = append(all, attribute{p.text(r.u2()), r.take(r.s4())})
	}
	return all
}

// remove takes the attribute of that name out of a list, and returns its content or nil.
func remove(all *[]attribute, name string) reader {
	i := slices.IndexFunc(*all, func(a attribute) bool { return a.name == name })
	if i < 0 {
		return nil
	}
	content := (*all)[i].content
	*all = slices.Delete(*all, i, i+1)
	return content
}

func (p *Pool) appendAttributes(out []byte, all []attribute) []byte {
	out = u2(out, len(all))
	for _, a := range all {
		out = append(u4(u2(out, p.addText(a.name)), len(a.content)), a.content...)
	}
	return out
}

// Bytes returns the class file with all that was inserted. The only error is ErrTooLarge.
func (c *Class) Bytes() ([]byte, error) {
	body := u2(slices.Clone(c.middle), len(c.Methods))
	for _, m := range c.Methods {
		attributes := slices.Clip(m.attributes)
		if m.Code != nil {
			code, err := c.writeCode(m.Code)
			if err != nil {
				return nil, err
			}
			attributes = append(attributes, attribute{"Code", code})
		}
		body = c.appendAttributes(u2(body, m.Flags, c.addText(m.Name), c.addText(m.Descriptor)), attributes)
	}
	bootstraps := u2(nil, len(c.Bootstraps))
	for _, b := range c.Bootstraps {
		bootstraps = u2(u2(bootstraps, b[0], len(b)-1), b[1:]...)
	}
	body = c.appendAttributes(body, append(slices.Clip(c.attributes), attribute{"BootstrapMethods", bootstraps}))
	if len(c.constants) > 0xffff {
		return nil, ErrTooLarge
	}
	return slices.Concat(c.version, u2(nil, len(c.constants)), slices.Concat(c.constants...), body), nil
}

// Method returns the method that the class itself declares so, or nil.
func (c *Class) Method(name, descriptor string) *Method {
	for _, m := range c.Methods {
		if m.Name == name && m.Descriptor == descriptor {
			return m
		}
	}
	return nil
}

// Types splits a method's descriptor into those of its parameters and its result.
func Types(descriptor string) (params []string, result string) {
	rest := descriptor[1:]
	for rest[0] != ')' {
		end := len(rest) - len(strings.TrimLeft(rest, "["))
		if rest[end] == 'L' {
			end = strings.IndexByte(rest, ';')
		}
		params, rest = append(params, rest[:end+1]), rest[end+1:]
	}
	return params, rest[1:]
}
