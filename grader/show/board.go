package show

import (
	"fmt"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/internal/draw"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// fillBoard adds a frame for each change to the board, and returns the last,
// which shows the answer if that is a board.
func (r *Replay) fillBoard(input [][]int64, trace []run.Event, ending grader.Trial) Frame {
	givens := slices.Concat(input...)
	board, written := givens, 0
	for _, event := range trace {
		if event.Kind != run.Store || len(event.Cells) != len(givens) || r.isFull() {
			continue
		}
		changes := differences(givens, board, event.Cells)
		// Other variables have the board's shape too, such as a copy that is half made.
		if len(changes) == 0 || len(changes) > 1 && !keeps(givens, event.Cells) {
			continue
		}
		frame := Frame{Line: event.Line, Changes: changes, Focus: -1, Say: text.Count(len(changes), "cell") + " change at once"}
		for _, change := range changes {
			was, now, place := board[change.Index], event.Cells[change.Index], r.place(change.Index)
			say := fmt.Sprintf("writes %d at %s", now, place)
			if now != 0 {
				written++
			}
			if was != 0 {
				r.takenBack++
				say = fmt.Sprintf("takes back %d at %s", was, place)
			}
			if was != 0 && now != 0 {
				say += fmt.Sprintf(", and writes %d", now)
			}
			if len(changes) == 1 {
				frame.Say, frame.Focus = say, change.Index
			}
		}
		board, r.Frames = event.Cells, append(r.Frames, frame)
	}
	r.Summary = fmt.Sprintf("%s written, %s taken back.", text.Count(written, "digit"), text.Number(r.takenBack))
	last := Frame{Focus: r.Picture.Index(ending.Cell)}
	if answer := ending.Answer(); answer != nil {
		rows := draw.Numbers(answer.Value)
		if boards, _ := answer.Value.([]any); rows == nil && len(boards) > 0 {
			rows = draw.Numbers(boards[0])
			r.Summary += fmt.Sprintf(" It returns %s; the first is drawn at the end.", text.Count(len(boards), "board"))
		}
		if cells := slices.Concat(rows...); len(cells) == len(givens) {
			last.Changes = differences(givens, board, cells)
		}
	}
	return last
}

func differences(givens, before, after []int64) (changes []Change) {
	for i, digit := range after {
		if digit != before[i] {
			role := draw.Filled
			if digit == givens[i] {
				role = draw.Given
			}
			changes = append(changes, Change{i, draw.Digit(digit, role)})
		}
	}
	return changes
}

func keeps(givens, board []int64) bool {
	return slices.EqualFunc(givens, board, func(given, digit int64) bool { return given == 0 || given == digit })
}
