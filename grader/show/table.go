package show

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/pane"
	"example.com/etude/grader/run"
)

// Bounds on what is drawn.
const (
	maxTables                = 2
	maxTableRows, maxColumns = 16, 40
)

// A Table is a list, a grid or a memo at one moment, or the part of it around its latest change.
type Table struct {
	Name    string     `json:"name"`
	Rows    []string   `json:"rows"` // labels; a flat table has one row, labelled ""
	Columns []string   `json:"columns"`
	Cells   [][]string `json:"cells"`
	Latest  Key        `json:"latest"`
}

// A Key names a cell by its labels.
type Key struct {
	Row    string `json:"row"`
	Column string `json:"column"`
}

// A Mark says what a frame does with a cell.
type Mark struct {
	Table string `json:"table"`
	Key
	Kind string `json:"kind"` // written, read or remembered
}

// A collection is what is known of a variable that is drawn as a table.
type collection struct {
	isGrid bool
	keys   []Key // in the order in which they came
	values map[Key]string
	latest Key
	drawn  int // its place among the replay's tables, from 1; 0 after a change
}

func newCollection(isGrid bool) *collection {
	return &collection{isGrid: isGrid, values: map[Key]string{}}
}

// chooseTables returns the variables that a run fills the most, and whether each is a grid.
func chooseTables(trace []run.Event) map[string]bool {
	writes, isGrid, isRead, length := map[string]int{}, map[string]bool{}, map[string]bool{}, map[string]int{}
	grows := map[string]int{}
	for _, event := range trace {
		switch name := event.Name; event.Kind {
		case run.Put, run.Get, run.Miss:
			if _, isPair := keyOf(event.Key, true); isPair {
				isGrid[name] = true
			} else if len(split(event.Key)) > 2 { // it cannot be drawn flat
				writes[name] = -len(trace)
			}
			if isRead[name] = true; event.Kind == run.Put {
				writes[name]++
			}
		case run.Variable:
			items, _ := itemsOf(event.Text)
			if len(items) == length[name]+1 {
				grows[name]++
			}
			length[name] = len(items)
		}
	}
	for name := range isRead {
		if writes[name] == 0 && grows[name] > 2 { // by append
			writes[name] = grows[name]
		}
	}
	names := slices.SortedFunc(maps.Keys(writes), func(a, b string) int { return cmp.Or(writes[b]-writes[a], cmp.Compare(a, b)) })
	chosen := map[string]bool{}
	for _, name := range lists.First(names, maxTables) {
		if writes[name] > 0 {
			chosen[name] = isGrid[name]
		}
	}
	return chosen
}

// keyOf reads a key of a trace. That of a grid is two indexes, or one pair.
func keyOf(written string, isGrid bool) (_ Key, ok bool) {
	if !isGrid {
		return Key{Column: written}, true
	}
	parts := split(written)
	if len(parts) == 1 {
		parts, _ = itemsOf(written)
	}
	if len(parts) != 2 {
		return Key{}, false
	}
	return Key{parts[0], parts[1]}, true
}

func (c *collection) put(key Key, value string) {
	if _, known := c.values[key]; !known {
		c.keys = append(c.keys, key)
	}
	c.values[key], c.drawn = value, 0
}

// read takes in a variable's text. Where that is cut short, what is known of the rest stays.
func (c *collection) read(written string) {
	if _, isWhole := itemsOf(written); isWhole {
		c.keys, c.values = nil, map[Key]string{}
	}
	c.drawn = 0
	for _, entry := range entriesOf(written) {
		if key, ok := keyOf(entry[0], c.isGrid); ok {
			c.put(key, entry[1])
			continue
		}
		for _, inner := range entriesOf(entry[1]) {
			c.put(Key{entry[0], inner[0]}, inner[1])
		}
	}
}

func (c *collection) clone() *collection {
	clone := *c
	clone.keys, clone.values = slices.Clone(c.keys), maps.Clone(c.values)
	return &clone
}

func (c *collection) table(name string) Table {
	t := Table{Name: name, Latest: c.latest, Cells: [][]string{}}
	t.Rows = labels(c.keys, func(k Key) string { return k.Row }, c.latest, maxTableRows)
	t.Columns = labels(c.keys, func(k Key) string { return k.Column }, c.latest, maxColumns)
	for _, row := range t.Rows {
		var cells []string
		for _, column := range t.Columns {
			cells = append(cells, c.values[Key{row, column}])
		}
		t.Cells = append(t.Cells, cells)
	}
	return t
}

// labels returns those of the rows or the columns that are near a cell. Numbers are put in order.
func labels(keys []Key, of func(Key) string, near Key, limit int) []string {
	all, numbers, areNumbers := []string{}, map[string]int{}, true
	for _, key := range keys {
		if _, seen := numbers[of(key)]; !seen {
			n, err := strconv.Atoi(of(key))
			all, numbers[of(key)], areNumbers = append(all, of(key)), n, areNumbers && err == nil
		}
	}
	if areNumbers {
		slices.SortFunc(all, func(a, b string) int { return cmp.Compare(numbers[a], numbers[b]) })
	}
	return around(all, slices.Index(all, of(near)), limit)
}

// around returns at most n items, among them the one at focus.
func around[T any](items []T, focus, n int) []T { return pane.Window(items, focus-n*2/3, n) }
