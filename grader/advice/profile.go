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
}

// A lineCost is what one line took.
type lineCost struct {
	steps     int64 // of its own
	inclusive int64 // with those of the calls that it made
	recursion int64 // of its own, in calls that it made while another of its calls was running
	works     map[work]int64
	sizes     map[work]int64 // the longest that each worked on
	callers   map[int]int64
}

type work struct {
	kind       run.Work
	expression string
}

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
		for i, caller := range callers {
			if outermost = int(caller); i == 0 {
				line.callers[outermost] += steps
			}
			if outermost != event.Line {
				p.line(outermost).inclusive += steps
			} else if w.kind == run.Calling {
				line.recursion += steps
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
func (p profile) top(of func(*lineCost) int64) int {
	counts := map[int]int64{}
	for number, line := range p.lines {
		counts[number] = of(line)
	}
	return most(counts)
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
