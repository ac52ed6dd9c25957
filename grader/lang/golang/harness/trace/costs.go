package trace

import (
	"reflect"
	"slices"

	"example.com/etude/grader/lang/golang/harness"
)

const maxCallers = 200

var (
	charged, due int64 // the steps that have been reported, and those at which the next report is
	samples      uint32
)

// Turn says that the next step is a turn of the loop whose head was just reached.
func (c *Call) Turn(work string) {
	charge()
	c.work, c.text, c.operand = work, "", ""
}

// charge reports the running statement if a sample has come due during it.
func charge() {
	now, every := steps(), harness.Trace.Costs
	if now < charged { // another count has begun
		charged, due = 0, 0
	}
	if every == 0 || now < due || running == nil {
		return
	}
	defer harness.Resume(harness.Suspend())
	from := charged
	for due <= now {
		samples += 0x9e3779b9 // the golden ratio spreads them so that they keep time with no loop
		charged, due = due, due+1+int64(samples)*(2*every-1)>>32
	}
	if charged == from {
		return
	}
	c := running
	e := event{name: c.work, text: c.text, cells: []int{int(charged - from), 0}}
	c.variables(func(name string, v reflect.Value) {
		if kind := v.Kind(); name == c.operand && (kind == reflect.Slice || kind == reflect.String || kind == reflect.Map) {
			e.cells[1] = v.Len()
		}
	})
	if c.work == "call" && c.caller != nil {
		c = c.caller
	}
	e.line = c.line
	var again []int
	for i := 0; i < maxCallers && c.caller != nil; i++ {
		if c = c.caller; !slices.Contains(e.cells[2:], c.line) {
			e.cells = append(e.cells, c.line)
		} else if !slices.Contains(again, c.line) {
			again = append(again, c.line)
		}
	}
	e.cells = append(e.cells, again...)
	emit('t', e)
}
