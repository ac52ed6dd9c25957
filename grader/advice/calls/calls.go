// Package calls turns a trace into a call tree, and finds the calls in it that
// a memo would have spared.
package calls

import (
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// A Call is one call of one of the solution's functions.
type Call struct {
	Function     Function
	Args, Result string // written out, and safe to show
	Parent       int    // an index in the tree, or -1
	Depth        int
	Recursive    bool // it ran inside another call of its function
	Children     int
	Steps        int64 // taken by it and its children
	End          End

	// Cache is the one of the library's that it went through, if any. Cached says that this answered it.
	Cache  Cache
	Cached bool

	ReturnLine int // or 0
	// Where lines are traced: the one that made the call, and its own events with those that begin its children.
	CallLine int
	Events   []run.Event

	First int // the index of the earliest call with these arguments
	// Repeated says that the call did again what First had done. Remembered says
	// that it only looked that result up.
	Repeated, Remembered bool

	args, result int64 // digests
	start        int64
	changed      bool
	line         int // that is running
}

// A Function is told from another of its name by its line.
type Function struct {
	Name string
	Line int
}

// A Cache has a Number from 1, and keeps results up to a Limit unless that is 0.
type Cache struct{ Number, Limit int64 }

// An End is the way in which a call ended.
type End int

// The ends.
const (
	Open     End = iota // the trace stops inside it
	Returned            // with a Result, if its function has one
	Aborted             // by a panic or an exception
)

// String writes the call as the solution would.
func (c Call) String() string { return c.Function.Name + "(" + c.Args + ")" }

// Value returns the text of a variable after so many of the call's events, or "".
func (c Call) Value(name string, events int) (value string) {
	for _, event := range c.Events[:max(0, events)] {
		if event.Kind == run.Variable && event.Name == name {
			value = event.Text
		}
	}
	return value
}

// A Tree is the calls of one run, in the order in which they began.
type Tree struct {
	Calls []Call
	// Stateful holds the functions whose calls depend on more than their
	// arguments, as in backtracking. A memo would make them wrong.
	Stateful map[Function]bool
}

// Read builds the tree of a trace. The solution can forge a trace, so any will do.
func Read(trace []run.Event) Tree {
	t := Tree{Stateful: map[Function]bool{}}
	open, running := -1, map[Function]int{}
	for _, event := range trace {
		switch {
		case event.Kind == run.Enter || event.Kind == run.Hit:
			c := Call{
				Function: Function{text.Brief(event.Name, 60), event.Line}, Args: text.Brief(event.Text, 200),
				Parent: open, First: len(t.Calls), args: event.Digest, start: event.Steps, Remembered: event.Kind == run.Hit,
			}
			if c.Cached = c.Remembered; len(event.Cells) == 2 {
				c.Cache = Cache{event.Cells[0], event.Cells[1]}
			}
			if open >= 0 {
				parent := &t.Calls[open]
				parent.Children++
				if c.Depth, c.CallLine = parent.Depth+1, parent.line; parent.Events != nil {
					parent.Events = append(parent.Events, event)
				}
			}
			c.Recursive = running[c.Function] > 0
			running[c.Function]++
			open, t.Calls = len(t.Calls), append(t.Calls, c)
		case event.Kind == run.Return && open >= 0:
			c := &t.Calls[open]
			c.End, c.Result, c.result = Returned, text.Brief(event.Text, 200), event.Digest
			c.Steps, c.changed, c.ReturnLine = event.Steps-c.start, event.Changed, event.Line
			if event.Name != "" {
				c.End = Aborted
			}
			running[c.Function]--
			open = c.Parent
		case open >= 0:
			c := &t.Calls[open]
			if c.Events = append(c.Events, event); event.Kind == run.Reach {
				c.line = event.Line
			}
		}
	}
	t.markRepeats()
	return t
}

// markRepeats compares the calls that had equal arguments. Those of a function
// of its arguments alone give equal results, and a later one never costs more.
func (t Tree) markRepeats() {
	type key struct {
		function Function
		args     int64
	}
	latest := map[key]*Call{}
	for i := range t.Calls {
		c := &t.Calls[i]
		if c.End != Returned {
			continue
		}
		k := key{c.Function, c.args}
		before := latest[k]
		latest[k] = c
		if before == nil {
			continue
		}
		first := t.Calls[before.First]
		// A function with no result works by its effects. And one that calls
		// itself with its own arguments, yet ends, must have changed something.
		if c.Result == "" || c.result != before.result || c.Steps > before.Steps || c.start < before.start+before.Steps {
			t.Stateful[c.Function] = true
		}
		c.First = before.First
		c.Remembered = c.Remembered || c.Children == 0 && c.Steps < first.Steps
		c.Repeated = !c.Remembered && !c.changed
	}
	for i := range t.Calls {
		if c := &t.Calls[i]; t.Stateful[c.Function] {
			c.Repeated, c.Remembered = false, false
		}
	}
}

// Wasted returns the steps that a memo for each function would have saved.
func (t Tree) Wasted() map[Function]int64 {
	wasted := map[Function]int64{}
	spared := make([]bool, len(t.Calls))
	for i, c := range t.Calls {
		if spared[i] = c.Parent >= 0 && spared[c.Parent]; c.Repeated && !spared[i] {
			spared[i] = true
			wasted[c.Function] += c.Steps - 1 // the call itself remains
		}
	}
	return wasted
}
