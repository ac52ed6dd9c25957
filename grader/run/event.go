package run

// An Event is one entry of a trace. The solution can forge any, so none is trusted.
// Its frame has the kind as its tag, and then the fields from Name on, as a list.
type Event struct {
	Kind  EventKind
	Steps int64 // taken so far

	Name    string
	Text    string // values are written out without running any of the solution's code
	Digest  int64
	Line    int // numbered on from one of the source's files to the next
	Changed bool
	Cells   []int64
	Key     string
}

// EventKind sorts the events of a trace.
type EventKind byte

// The events of calls.
const (
	// Enter has the function's Name and Line, the start of each argument's Text, and a
	// Digest of them all. If the call went through one of the library's caches, Cells
	// has a number for that cache and how many results it keeps, or 0 for all.
	Enter EventKind = 'c'
	// Hit stands for the Enter of a call that such a cache has answered.
	Hit EventKind = 'h'
	// Return has the Line that returned, or 0, and the results' Text and Digest. Changed says that the
	// call changed what its arguments hold. Name is not empty if a panic or an exception ended it.
	Return EventKind = 'r'
	// Crash tells of a panic or an exception, of which the last ends the run. It has the innermost
	// Line that was running, and directly follows a Variable for each that is in scope there.
	Crash EventKind = 'z'
)

// The events of Trace.Lines, beside those of calls.
const (
	// Reach says that Line is about to run, in the innermost call.
	Reach EventKind = 'n'
	// Variable comes before a Reach or a Return, for each variable of that call that has changed: its
	// Name, and its Text, which ends in … if it is cut short. Text is empty once it is out of scope.
	Variable EventKind = 'v'
	// Put says that Line has stored Text into the list, table or map Name, whose identity
	// is Digest. Key is the index or key, as "2, 3" for t[2][3]; Cells has them if they are integers.
	Put EventKind = 'p'
	// Get is like Put, for an item that was read or a key that was found.
	Get EventKind = 'f'
	// Miss is like Get, for a key that a map does not have.
	Miss EventKind = 'm'
	// Cut says that the trace is full. The run goes on.
	Cut EventKind = 'x'
)

// The events of Trace.Costs and Trace.Cells.
const (
	// Cost charges steps to Line. Name is a Work, and Text the expression that does it, if that is
	// known. Cells has the steps, the length of what is worked on or 0, and the lines of
	// the calls that led there, innermost first and each once. Those that recur then follow again.
	Cost EventKind = 't'
	// Store has the Cells, row by row, of a variable that has the shape of the board.
	Store EventKind = 'g'
	// Look has the row and the column of a cell of the maze that is read, in Cells.
	Look EventKind = 'l'
)

const eventKinds = "chrznvpfmxtgl"

// A Work is what steps are spent on.
type Work string

// The kinds of work. A turn is charged to the head of its loop, and all else to the line that asks for it.
const (
	Turn    Work = "turn"   // of a loop over a collection or a range
	While   Work = "while"  // a turn of a loop that runs until a condition fails
	Calling Work = "call"   // of one of the solution's functions
	Search  Work = "search" // of a list, for an item
	Scan    Work = "scan"   // any other pass over all of a collection, as for its sum
	Copy    Work = "copy"
	Sort    Work = "sort"
	Shift   Work = "shift" // of the items behind a place in a list
	Library Work = "library"
)
