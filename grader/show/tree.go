package show

import (
	"fmt"
	"strings"

	"example.com/etude/grader/advice/calls"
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

// The marks of rows and cells.
const (
	repeated   = "repeated"
	remembered = "remembered"
	written    = "written"
	read       = "read"
)

// A Meaning explains a mark.
type Meaning struct {
	Mark string `json:"mark"`
	Text string `json:"text"`
}

var meanings = []Meaning{
	{written, "by this line"}, {read, "by this line"}, {remembered, "looked up, not worked out"}, {repeated, "worked out again"},
}

// treeRows returns a row for each call, which is yet to be given its frames.
func treeRows(all []calls.Call) []Row {
	lastChild := map[int]int{}
	for i, c := range all {
		lastChild[c.Parent] = i
	}
	rows, stems := make([]Row, len(all)), make([]string, len(all)) // a stem stands before the rows of a call's children
	for i, c := range all {
		row := Row{Call: c.String(), Ends: 2 * maxFrames}
		switch {
		case c.Depth > maxIndent:
			row.Branch, stems[i] = fmt.Sprintf("%s(%d) ", stems[c.Parent], c.Depth), stems[c.Parent]
		case c.Depth > 0 && lastChild[c.Parent] == i:
			row.Branch, stems[i] = stems[c.Parent]+"└ ", stems[c.Parent]+"  "
		case c.Depth > 0:
			row.Branch, stems[i] = stems[c.Parent]+"├ ", stems[c.Parent]+"│ "
		}
		if c.End == calls.Aborted {
			row.Result = "✗"
		} else if c.Result != "" {
			row.Result = "→ " + c.Result
		}
		if c.Repeated {
			row.Mark = repeated
		} else if c.Remembered {
			row.Mark = remembered
		}
		rows[i] = row
	}
	return rows
}

// summarize counts the calls and the lines, and lists the marks that are used.
func (r *Replay) summarize(lines int) {
	marked := map[string]int{}
	for _, row := range r.Rows {
		marked[row.Mark]++
	}
	var counts []string
	if lines > 0 {
		counts = append(counts, text.Count(lines, "line")+" run.")
	}
	if len(r.Rows) > 1 || len(r.Rows) > 0 && lines == 0 {
		count := text.Count(len(r.Rows), "call")
		for _, mark := range []string{repeated, remembered} {
			if marked[mark] > 0 {
				count += fmt.Sprintf(", %s of them %s", text.Number(marked[mark]), mark)
			}
		}
		counts = append(counts, count+".")
	}
	if r.Summary = strings.Join(counts, " "); counts == nil {
		r.Summary = "It calls no function of its own, so there are no calls to replay."
	}
	for _, frame := range r.Frames {
		for _, mark := range frame.Marks {
			marked[mark.Kind]++
		}
	}
	for _, meaning := range meanings {
		if marked[meaning.Mark] > 0 {
			r.Legend = append(r.Legend, meaning)
		}
	}
}

func outcome(c calls.Call) string {
	if c.End == calls.Aborted {
		return "ends in an error"
	}
	return strings.TrimSpace("returns " + c.Result)
}
