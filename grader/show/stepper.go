package show

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/etude/grader/advice/calls"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// dearLine is the number of steps from which one run of a line is told to be costly.
const dearLine = 10

// A Variable is a name and its value, written out.
type Variable struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// A scope is a call that is under way, or the top of the source.
type scope struct {
	row       int // in the tree, or -1
	line      int // that is running, if lines are traced
	variables []Variable
	tables    map[string]*collection
	cache     string          // the table of the library's cache that the call has gone through
	found     map[item]string // what it has read from tables
	stored    map[item]string // and what it has written there
}

// An item is a place in a list or a map.
type item struct {
	collection int64
	key        string
}

// A stepper turns a trace into frames. A frame is one line with all that it does, up
// to a call that it makes; the rest of the line is then another frame.
type stepper struct {
	*Replay
	calls  []calls.Call
	isGrid map[string]bool // for each table
	names  []string        // of the tables, in order
	stack  []*scope
	open   *scope // whose frame is the last, if that can take more
	began  int64  // steps at the start of that frame
	lines  int

	values    map[Variable]int        // the places of Replay.Variables
	memos     map[item]calls.Function // whose result each item is
	faultedIn int                     // the frame in which an error began that is still passing up, or 0
}

// step adds the frames of a trace of calls or lines, and returns the last, which is yet to be added.
func (r *Replay) step(trace []run.Event) (last Frame) {
	s := &stepper{
		Replay: r, calls: calls.Read(trace).Calls, isGrid: chooseTables(trace), stack: []*scope{newScope(-1)},
		values: map[Variable]int{}, memos: map[item]calls.Function{},
	}
	s.calls = lists.First(s.calls, maxFrames)
	rows := treeRows(s.calls)
	for _, event := range trace {
		if r.cut = event.Kind == run.Cut || r.isFull(); r.cut {
			break
		}
		switch event.Kind {
		case run.Enter, run.Hit:
			r.Rows = rows[:len(r.Rows)+1]
			s.enter(event)
		case run.Return:
			s.leave(event)
		case run.Reach:
			s.reach(event)
		case run.Variable:
			s.assign(event)
		case run.Put, run.Get, run.Miss:
			s.touch(event)
		}
	}
	s.finish(s.began)
	r.HasLines = s.lines > 0
	r.summarize(s.lines)
	last = Frame{Focus: -1}
	if !r.cut {
		from := r.Frames[cmp.Or(s.faultedIn, len(r.Frames)-1)]
		last.Variables, last.Tables = from.Variables, from.Tables
	}
	return last
}

func newScope(row int) *scope {
	return &scope{row: row, tables: map[string]*collection{}, found: map[item]string{}, stored: map[item]string{}}
}

func (s *stepper) top() *scope   { return s.stack[len(s.stack)-1] }
func (s *stepper) frame() *Frame { return &s.Frames[len(s.Frames)-1] }

// say adds to what the frame tells.
func (s *stepper) say(format string, args ...any) {
	if f := s.frame(); len(f.Say) < 100 {
		f.Say = strings.TrimPrefix(f.Say+"; "+fmt.Sprintf(format, args...), "; ")
	}
}

func (s *stepper) begin(event run.Event, line int, say string) {
	s.finish(event.Steps)
	s.Frames = append(s.Frames, Frame{Say: say, Line: line, Focus: s.top().row})
	s.open, s.began = s.top(), event.Steps
}

// resume makes sure that the last frame is one of the innermost call.
func (s *stepper) resume(event run.Event) {
	if s.open != s.top() {
		s.begin(event, s.top().line, "")
	}
}

// finish gives the open frame the variables and tables as it leaves them.
func (s *stepper) finish(steps int64) {
	if s.open == nil {
		return
	}
	f := s.frame()
	if steps-s.began >= dearLine && s.open.line > 0 {
		f.Say = strings.TrimSpace(f.Say + " (" + text.Count(steps-s.began, "step") + ")")
	}
	for _, v := range s.open.variables {
		if _, known := s.values[v]; !known {
			s.values[v], s.Variables = len(s.Variables), append(s.Variables, v)
		}
		f.Variables = append(f.Variables, s.values[v])
	}
	for _, name := range s.names {
		if c := s.table(name); c != nil {
			if c.drawn == 0 {
				s.Tables = append(s.Tables, c.table(name))
				c.drawn = len(s.Tables)
				s.tableWidth = max(s.tableWidth, s.Tables[c.drawn-1].width())
			}
			f.Tables = append(f.Tables, c.drawn-1)
		}
	}
	s.open = nil
}

// table returns the innermost of a name, or nil.
func (s *stepper) table(name string) *collection {
	for _, scope := range slices.Backward(s.stack) {
		if c := scope.tables[name]; c != nil {
			return c
		}
	}
	return nil
}

func (s *stepper) addTable(owner *scope, name string, c *collection) *collection {
	if owner.tables[name] = c; !slices.Contains(s.names, name) {
		s.names = append(s.names, name)
	}
	return c
}

func (s *stepper) mark(name string, key Key, kind string) {
	f := s.frame()
	f.Marks = slices.DeleteFunc(f.Marks, func(m Mark) bool { return m.Table == name && m.Key == key })
	if len(f.Marks) < maxColumns {
		f.Marks = append(f.Marks, Mark{name, key, kind})
	}
}

func (s *stepper) reach(event run.Event) {
	// A loop's head may be reported once for its start, and again for its condition.
	if f := s.frame(); s.open != s.top() || s.top().line != event.Line || f.Say != "" || f.Marks != nil {
		s.begin(event, event.Line, "")
		s.lines++
	}
	s.top().line, s.faultedIn = event.Line, 0
}

func (s *stepper) enter(event run.Event) {
	i := len(s.Rows) - 1
	c, line, say := s.calls[i], s.calls[i].Function.Line, "calls "+s.Rows[i].Call
	if event.Kind == run.Hit { // none of its lines runs
		line = cmp.Or(s.top().line, line)
	} else if c.Repeated {
		say += " again"
	}
	s.finish(event.Steps)
	callee := newScope(i)
	if event.Kind == run.Hit {
		callee.variables = s.top().variables
	}
	s.stack = append(s.stack, callee)
	s.begin(event, line, say)
	s.Rows[i].Begins = len(s.Frames) - 1
	if len(event.Cells) == 2 {
		s.enterCache(callee, c, event)
	}
}

// enterCache draws one of the library's caches, for as long as it has forgotten nothing.
func (s *stepper) enterCache(callee *scope, c calls.Call, event run.Event) {
	name, root := "cache of "+c.Function.Name, s.stack[0]
	if !slices.Contains(s.names, name) && len(s.names) < maxTables {
		s.addTable(root, name, newCollection(len(split(c.Args)) == 2))
	}
	cache := root.tables[name]
	if cache == nil {
		return
	} else if limit := event.Cells[1]; limit > 0 && int64(len(cache.keys)) > limit {
		delete(root.tables, name)
	} else if key, ok := keyOf(c.Args, cache.isGrid); ok && event.Kind == run.Hit {
		s.mark(name, key, remembered)
	} else if ok {
		callee.cache = name
	}
}

func (s *stepper) leave(event run.Event) {
	callee := s.top()
	if callee.row < 0 {
		return
	}
	c, row := s.calls[callee.row], &s.Rows[callee.row]
	s.noteMemo(callee, c, row)
	switch {
	case s.open != callee:
		s.begin(event, cmp.Or(callee.line, event.Line, c.Function.Line), row.Call+" "+outcome(c))
	case callee.line == 0: // this is still the frame of its call
		s.frame().Say += ", which " + outcome(c)
		s.frame().Line = cmp.Or(event.Line, s.frame().Line)
	default:
		s.say("%s %s", row.Call, outcome(c))
	}
	if row.Ends = len(s.Frames) - 1; row.Mark == remembered {
		s.frame().Say += ", remembered"
	}
	if cache := s.stack[0].tables[callee.cache]; cache != nil && c.End == calls.Returned {
		cache.latest, _ = keyOf(c.Args, cache.isGrid)
		cache.put(cache.latest, c.Result)
		s.mark(callee.cache, cache.latest, written)
	}
	if c.End == calls.Aborted {
		s.faultedIn = cmp.Or(s.faultedIn, row.Ends)
	}
	s.finish(event.Steps)
	s.stack = s.stack[:len(s.stack)-1]
}

// noteMemo marks a call as remembered if it only returns what an earlier one has stored
// as its result. Equal arguments cannot show that where the memo is among them.
func (s *stepper) noteMemo(callee *scope, c calls.Call, row *Row) {
	for place, value := range callee.found {
		if c.Children == 0 && len(callee.stored) == 0 && value == c.Result && s.memos[place] == c.Function {
			row.Mark = remembered
		}
	}
	for place, value := range callee.stored {
		if c.Children > 0 && value == c.Result {
			s.memos[place] = c.Function
		}
	}
}

func (s *stepper) assign(event run.Event) {
	owner, v := s.top(), Variable{text.Brief(event.Name, 60), text.Brief(event.Text, 1010)}
	if s.faultedIn > 0 && owner.row < 0 { // those of the crash, which its frame has already
		return
	}
	if owner.line > 0 {
		s.resume(event)
	}
	if isGrid, isTable := s.isGrid[event.Name]; isTable && v.Text != "" && strings.Contains("[{", v.Text[:1]) {
		c := newCollection(isGrid)
		if known := s.table(v.Name); known != nil {
			c = known.clone()
		}
		if s.addTable(owner, v.Name, c).read(v.Text); owner.line == 0 && owner.row > 0 {
			s.nameArgument(owner.row, v)
		}
		v.Text = "" // it is drawn, and not listed too
	} else {
		delete(owner.tables, v.Name)
	}
	switch i := slices.IndexFunc(owner.variables, func(old Variable) bool { return old.Name == v.Name }); {
	case v.Text == "":
		owner.variables = slices.DeleteFunc(owner.variables, func(old Variable) bool { return old.Name == v.Name })
		return
	case i < 0:
		owner.variables = append(owner.variables, v)
	default:
		owner.variables[i] = v
	}
	if owner.line > 0 { // and so it is no argument
		s.frame().Changed = append(s.frame().Changed, v.Name)
		s.say("%s = %s", v.Name, text.Clip(v.Text, 40))
	}
}

// nameArgument writes a table's name in a call, where its content would hide the rest.
func (s *stepper) nameArgument(i int, table Variable) {
	args, row := split(s.calls[i].Args), &s.Rows[i]
	for n, arg := range args {
		if start, _, _ := strings.Cut(arg, "…"); start != "" && strings.HasPrefix(table.Text, start) {
			args[n] = table.Name
			s.calls[i].Args = strings.Join(args, ", ")
			s.frame().Say = strings.Replace(s.frame().Say, row.Call, s.calls[i].String(), 1)
			row.Call = s.calls[i].String()
			return
		}
	}
}

func (s *stepper) touch(event run.Event) {
	owner, place := s.top(), item{event.Digest, event.Key}
	name, index, value := text.Brief(event.Name, 60), text.Brief(event.Key, 210), text.Brief(event.Text, 200)
	if event.Kind == run.Put {
		owner.stored[place] = value
	} else if _, own := owner.stored[place]; event.Kind == run.Get && !own {
		owner.found[place] = value
	}
	isGrid, isTable := s.isGrid[event.Name]
	key, fits := keyOf(index, isGrid)
	if !isTable || !fits || owner.line == 0 {
		return
	}
	s.resume(event)
	c := s.table(name)
	if c == nil { // a global one
		c = s.addTable(s.stack[0], name, newCollection(isGrid))
	}
	switch _, isMemo := s.memos[place]; {
	case event.Kind == run.Miss:
		s.say("%s has no %s", name, text.Clip(index, 40))
	case event.Kind == run.Put:
		c.put(key, value)
		c.latest = key
		s.mark(name, key, written)
		s.say("%s[%s] = %s", name, text.Clip(strings.Join(split(index), "]["), 40), value)
	case isMemo && owner.found[place] == value:
		s.mark(name, key, remembered)
	default:
		s.mark(name, key, read)
	}
}
