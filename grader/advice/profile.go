package advice

import (
	"cmp"
	"maps"
	"slices"

	"example.com/etude/grader/run"
)

// A profile is where the steps of one run went.
type profile struct {
	steps   int64
	inCalls int64 // of those, in calls that the solution made
	lines   map[int]*lineCost
	// outermost has the steps by the line of the first call that led to them.
	outermost map[int]int64
	samples   []run.Event
}

// A lineCost is what one line took.
type lineCost struct {
	steps     int64 // of its own
	inclusive int64 // with those of the calls that it made
	recursion int64 // of its own, in calls that it made while another of its calls was running
	nested    bool  // one of its calls was seen to run within another
	works     map[work]int64
	sizes     map[work]int64 // the longest that each worked on
	callers   map[int]int64
}

type work struct {
	kind       run.Work
	expression string
}

func (w work) isTurn() bool { return w.kind == run.Turn || w.kind == run.While }

func readProfile(trace []run.Event) profile {
	p := profile{lines: map[int]*lineCost{}, outermost: map[int]int64{}}
	for _, event := range trace {
		if event.Kind != run.Cost || len(event.Cells) < 2 {
			continue
		}
		steps, size, callers := event.Cells[0], event.Cells[1], event.Cells[2:]
		line, w, outermost := p.line(event.Line), work{run.Work(event.Name), event.Text}, event.Line
		p.steps, line.steps, line.inclusive = p.steps+steps, line.steps+steps, line.inclusive+steps
		line.works[w], line.sizes[w] = line.works[w]+steps, max(line.sizes[w], size)
		p.samples = append(p.samples, event)
		for i, caller := range callers {
			if i == 0 {
				line.callers[int(caller)] += steps
			}
			switch again := slices.Contains(callers[:i], caller); {
			case again:
				p.line(int(caller)).nested = true
			case int(caller) != event.Line:
				outermost = int(caller)
				p.line(outermost).inclusive += steps
			case w.kind == run.Calling:
				outermost, line.nested, line.recursion = event.Line, true, line.recursion+steps
			default:
				outermost = event.Line
			}
		}
		if p.outermost[outermost] += steps; len(callers) > 0 || w.kind == run.Calling {
			p.inCalls += steps
		}
	}
	return p
}

func (p profile) line(number int) *lineCost {
	if p.lines[number] == nil {
		p.lines[number] = &lineCost{works: map[work]int64{}, sizes: map[work]int64{}, callers: map[int]int64{}}
	}
	return p.lines[number]
}

// share returns a percentage of the steps. The counts are estimates, so it is never all.
func (p profile) share(steps int64) int64 { return min(99, steps*100/max(1, p.steps)) }

// top returns the line that has the most of something, and the first of several.
func (p profile) top(of func(int, *lineCost) int64) int {
	counts := map[int]int64{}
	for number, line := range p.lines {
		counts[number] = of(number, line)
	}
	return most(counts)
}

// hottest returns the line with the most steps of its own, and the work that took most of those.
func (p profile) hottest() (number int, line *lineCost, w work) {
	number = p.top(func(_ int, l *lineCost) int64 { return l.steps })
	return number, p.line(number), p.line(number).mainWork()
}

func (p profile) recursiveCalls() (calls int64) {
	for _, line := range p.lines {
		calls += line.recursion
	}
	return calls
}

// within returns the steps of a loop, with those of the calls that it made.
func (p profile) within(l loop) (steps int64) {
	for _, sample := range p.samples {
		if l.holds(sample.Line) || slices.ContainsFunc(sample.Cells[2:], func(caller int64) bool { return l.holds(int(caller)) }) {
			steps += sample.Cells[0]
		}
	}
	return steps
}

// turns returns how often the loops on the line turned.
func (l *lineCost) turns() (turns int64) {
	for w, steps := range l.works {
		if w.isTurn() {
			turns += steps
		}
	}
	return turns
}

// most returns the key with the highest count, and the least of several.
func most(counts map[int]int64) (key int) {
	for _, other := range slices.Sorted(maps.Keys(counts)) {
		if counts[other] > counts[key] {
			key = other
		}
	}
	return key
}

// mainWork returns the work that took most of the line's steps.
func (l *lineCost) mainWork() work {
	return slices.MaxFunc(append(slices.Collect(maps.Keys(l.works)), work{}), func(a, b work) int {
		return cmp.Or(cmp.Compare(l.works[a], l.works[b]), cmp.Compare(a.kind, b.kind), cmp.Compare(a.expression, b.expression))
	})
}
