package trace

import (
	"reflect"
	"slices"
	"strings"

	"example.com/etude/grader/lang/golang/harness"
)

var reached int

// A statement is the one that a call is running.
type statement struct {
	line                int
	returns             bool
	work, text, operand string // see run.Cost
	names               string // of the variables in scope; a receiver's ends in a dot, and a late one's in +
	addresses           []any
}

type variable struct{ name, text string }

// Reach reports that a line is about to run, and returns 0.
func (c *Call) Reach(line int, returns bool, work, text, operand, names string, addresses ...any) int {
	charge()
	running, crashed, c.statement = c, false, statement{line, returns, work, text, operand, names, addresses}
	if harness.Trace.Lines == 0 || !isOn() {
		return 0
	}
	defer harness.Resume(harness.Suspend())
	if reached++; reached > harness.Trace.Lines || written > maxBytes {
		cut = true
		emit('x', event{})
		return 0
	}
	c.tellVariables(strings.Fields(names)...)
	emit('n', event{line: line})
	return 0
}

// variables visits those in scope, and a receiver's fields one by one.
func (s *statement) variables(visit func(name string, v reflect.Value)) {
	for i, name := range strings.Fields(s.names) {
		v := reflect.ValueOf(s.addresses[i]).Elem()
		name, isReceiver := strings.CutSuffix(strings.TrimSuffix(name, "+"), ".")
		if fields := reflect.Indirect(v); isReceiver && fields.Kind() == reflect.Struct {
			for i := range fields.NumField() {
				visit(name+"."+fields.Type().Field(i).Name, fields.Field(i))
			}
		} else if v.Kind() != reflect.Func {
			visit(name, v)
		}
	}
}

// tellVariables reports those that are not as they were last told, but for any
// that are late among the names.
func (c *Call) tellVariables(names ...string) {
	var now []variable
	c.variables(func(name string, v reflect.Value) {
		if !slices.Contains(names, name+"+") {
			now = append(now, variable{name, brief(v, harness.Trace.Width)})
		} else if i := slices.IndexFunc(c.told, func(old variable) bool { return old.name == name }); i >= 0 {
			now = append(now, c.told[i])
		}
	})
	for _, old := range c.told {
		if !slices.ContainsFunc(now, func(v variable) bool { return v.name == old.name }) {
			emit('v', event{name: old.name})
		}
	}
	for _, v := range now {
		if !slices.Contains(c.told, v) {
			emit('v', event{name: v.name, text: v.text})
		}
	}
	c.told = now
}
