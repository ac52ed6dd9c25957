package trace

import (
	"reflect"
	"strings"
	"unsafe"

	"example.com/etude/grader/lang/golang/harness"
)

// numbers tells collections apart. It holds each, so that no other gets its address.
var numbers = map[unsafe.Pointer]uint64{}

// An item is a variable's element at some keys.
type item struct {
	name    string
	address any
	keys    []any
}

// Get reports the read of an item of a variable, whose address it returns.
func Get[T any](c *Call, name string, address *T, keys ...any) *T {
	c.tell('f', item{name, address, keys})
	return address
}

// WillPut notes an item that the statement is about to store.
func (c *Call) WillPut(name string, address any, keys ...any) {
	if harness.Trace.Lines > 0 {
		c.putting = append(c.putting, item{name, address, keys})
	}
}

// Put reports the items that the statement has stored.
func (c *Call) Put() {
	for _, stored := range c.putting {
		c.tell('p', stored)
	}
	c.putting = nil
}

func (c *Call) tell(tag byte, it item) {
	if harness.Trace.Lines == 0 || !isOn() {
		return
	}
	defer harness.Resume(harness.Suspend())
	v := reflect.ValueOf(it.address).Elem()
	e := event{name: it.name, line: c.line, digest: number(v)}
	var texts []string
	whole := true // whether all keys are integers
	for _, key := range it.keys {
		k, isList := reflect.ValueOf(key), reflect.Indirect(v).Kind() == reflect.Slice || reflect.Indirect(v).Kind() == reflect.Array
		cells, ok := integers(k)
		switch texts, whole, e.cells = append(texts, brief(k, 200)), whole && ok, append(e.cells, cells...); {
		case tag == 'm':
		case v.Kind() == reflect.Map && k.IsValid() && k.Comparable() && k.CanConvert(v.Type().Key()):
			if v = v.MapIndex(k.Convert(v.Type().Key())); !v.IsValid() {
				tag = 'm'
			}
		case isList && len(cells) == 1 && cells[0] >= 0 && cells[0] < reflect.Indirect(v).Len():
			v = reflect.Indirect(v).Index(cells[0])
		default: // a string, or a panic to come
			return
		}
	}
	if e.key = strings.Join(texts, ", "); tag != 'm' {
		e.text = brief(v, shownBytes)
	}
	if !whole {
		e.cells = nil
	}
	emit(tag, e)
}

// integers returns a key that is an integer, or an array or a struct of them.
func integers(key reflect.Value) (cells []int, ok bool) {
	count, part := 0, key.Index
	switch {
	case key.CanInt():
		return []int{int(key.Int())}, true
	case key.CanUint():
		return []int{int(key.Uint())}, true
	case key.Kind() == reflect.Array:
		count = key.Len()
	case key.Kind() == reflect.Struct:
		count, part = key.NumField(), key.Field
	}
	for i := range count {
		if !part(i).CanInt() {
			return nil, false
		}
		cells = append(cells, int(part(i).Int()))
	}
	return cells, count > 0
}

func number(variable reflect.Value) uint64 {
	address := variable.Addr().UnsafePointer()
	if kind := variable.Kind(); kind == reflect.Map || kind == reflect.Slice || kind == reflect.Pointer {
		address = variable.UnsafePointer()
	}
	if numbers[address] == 0 {
		numbers[address] = uint64(len(numbers) + 1)
	}
	return numbers[address]
}
