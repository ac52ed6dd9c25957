package show

import (
	"fmt"
	"strings"

	"example.com/etude/grader/advice/calls"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// maxIndent is the depth from which rows move no further to the right.
const maxIndent = 20

// A Row is one call in the tree.
type Row struct {
	Branch string `json:"branch"` // the lines that lead to it
	Call   string `json:"call"`
	Result string `json:"result"`
	Mark   string `json:"mark"` // repeated, remembered or ""
	// Begins and Ends are the frames from which the row and its result are seen.
	Begins int `json:"begins"`
	Ends   int `json:"ends"`
}

// The marks of a row.
const (
	repeated   = "repeated"
	remembered = "remembered"
)

// growTree adds a row and a frame for each call, and a frame for the return of
// each that made calls of its own.
func (r *Replay) growTree(trace []run.Event) {
	all := calls.Read(trace).Calls
	lastChild := map[int]int{}
	for i, c := range all {
		lastChild[c.Parent] = i
	}
	var open []int
	var stems []string // for each open call, what stands before its children's rows
	unwind := func(depth int) {
		for ; len(open) > depth; open, stems = open[:len(open)-1], stems[:len(stems)-1] {
			i := open[len(open)-1]
			if c := all[i]; c.End != calls.Open && c.Children > 0 {
				r.Rows[i].Ends = len(r.Frames)
				r.Frames = append(r.Frames, Frame{Say: c.String() + outcome(c), Line: c.Function.Line, Focus: i})
			}
		}
	}
	repeats := 0
	for i, c := range all {
		if unwind(c.Depth); r.isFull() {
			open = nil // their returns come after what is replayed
			break
		}
		row, stem := Row{Call: c.String(), Begins: len(r.Frames), Ends: 2*maxFrames + len(all)}, ""
		switch {
		case c.Depth > maxIndent:
			stem = stems[c.Depth-1]
			row.Branch = fmt.Sprintf("%s(%d) ", stem, c.Depth)
		case c.Depth > 0 && lastChild[c.Parent] == i:
			row.Branch, stem = stems[c.Depth-1]+"└ ", stems[c.Depth-1]+"  "
		case c.Depth > 0:
			row.Branch, stem = stems[c.Depth-1]+"├ ", stems[c.Depth-1]+"│ "
		}
		say := "calls " + row.Call
		if c.End == calls.Aborted {
			row.Result = "✗"
		} else if c.Result != "" {
			row.Result = "→ " + c.Result
		}
		if c.Repeated {
			row.Mark, say, repeats = repeated, say+" again", repeats+1
		} else if c.Remembered {
			row.Mark = remembered
		}
		if c.Children == 0 && c.End != calls.Open {
			row.Ends, say = row.Begins, say+", which"+outcome(c)
		}
		r.Rows, r.Frames = append(r.Rows, row), append(r.Frames, Frame{Say: say, Line: c.Function.Line, Focus: i})
		open, stems = append(open, i), append(stems, stem)
	}
	unwind(0)
	r.Summary = text.Count(len(r.Rows), "call") + "."
	if len(r.Rows) == 0 {
		r.Summary = "It calls no function of its own, so there are no calls to replay."
	}
	if repeats > 0 {
		r.Summary = fmt.Sprintf("%s, %s of them repeated.", strings.TrimSuffix(r.Summary, "."), text.Number(repeats))
	}
}

func outcome(c calls.Call) string {
	if c.End == calls.Aborted {
		return " ends in an error"
	}
	return strings.TrimRight(" returns "+c.Result, " ")
}
