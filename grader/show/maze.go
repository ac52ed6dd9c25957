package show

import (
	"fmt"

	"example.com/etude/grader"
	"example.com/etude/grader/internal/draw"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// wornLooks is more than a cell gets from itself and its four neighbours.
const wornLooks = 12

// searchMaze adds a frame for each look at an open cell and each step of the
// answer, and returns the last.
func (r *Replay) searchMaze(trace []run.Event, ending grader.Trial) Frame {
	looks, total, latest := map[int]int{}, 0, -1
	for _, event := range trace {
		index := r.Picture.Index(event.Cells)
		if event.Kind != run.Look || index < 0 || index == latest || r.Picture.Cells[index].Role == draw.Wall || r.isFull() {
			continue
		}
		latest, total = index, total+1
		frame := Frame{Say: "looks at " + r.place(index), Line: event.Line, Focus: index}
		switch looks[index]++; looks[index] {
		case 1:
			frame.Changes = []Change{{index, draw.Cell{Text: "o", Role: draw.Seen}}}
		case wornLooks:
			frame.Changes = []Change{{index, draw.Cell{Text: "@", Role: draw.Worn}}}
			fallthrough
		default:
			frame.Say += fmt.Sprintf(" again (%s)", text.Count(looks[index], "time"))
		}
		r.Frames = append(r.Frames, frame)
	}
	if total > 0 {
		r.Summary = fmt.Sprintf("%s at %s.", text.Count(total, "look"), text.Count(len(looks), "open cell"))
	}
	if answer := ending.Answer(); answer != nil {
		path := draw.Numbers(answer.Value)
		for i, at := range lists.First(path, 2*len(r.Picture.Cells)) {
			frame := Frame{Say: fmt.Sprintf("step %d of the answer is outside the maze", i), Focus: r.Picture.Index(at)}
			if frame.Focus >= 0 {
				frame.Say = fmt.Sprintf("step %d of the answer is %s", i, r.place(frame.Focus))
				frame.Changes = []Change{{frame.Focus, draw.Step(path, i)}}
			}
			r.Frames = append(r.Frames, frame)
		}
		r.Summary += fmt.Sprintf(" The path has %s.", text.Count(len(path), "cell"))
	}
	return Frame{Focus: r.Picture.Index(ending.Cell)}
}
