package lang

import "strings"

// A Trace says what a run reports of itself, as the events of package run. The zero
// Trace reports calls and returns. All but Cells and Maze are read when a process
// starts, so one build serves them. Lines and Costs are never both set.
type Trace struct {
	// Lines is how many lines are reported, with their variables, beside the calls.
	Lines int
	// Width, unless it is 0, is how much of a variable's text is needed. Less is quicker.
	Width int
	// Costs, in place of calls, reports where the steps go, about once in so many.
	Costs int64
	// From is how many steps pass before calls or lines are reported.
	From int64

	Cells int  // of a board whose changes are reported in place of calls
	Maze  bool // report the reads of that board, not its changes
}

// LinesBefore returns how many lines come before a file, as events number them on from one file to the next.
func (s Source) LinesBefore(name string) (count int) {
	for _, file := range s.Files {
		if file.Name == name {
			break
		}
		count += strings.Count(file.Text, "\n") + 1
	}
	return count
}
