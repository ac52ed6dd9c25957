package advice

import (
	"fmt"
	"slices"

	"example.com/etude/grader/advice/calls"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// fewestMisses is how often a memo must miss in one way before that is named.
const fewestMisses = 8

// A miss is why a memo did not spare a call.
type miss struct {
	cause missCause
	line  int
	text  string
}

type missCause int

const (
	bounded missCause = iota + 1
	madeAnew
	notPassed
	takenForMissing
	notUsed
	notStored
	keyChanges
)

// whyMemoMisses returns the commonest miss, if it makes up most of them. The reference takes so many steps.
func (st *study) whyMemoMisses(tree calls.Tree, reference int64) (miss, bool) {
	misses := slices.Concat(st.cacheMisses(tree), st.tableMisses(tree))
	counts := map[int]int64{}
	for _, m := range misses {
		counts[int(m.cause)]++
	}
	if cause := most(counts); counts[cause] >= fewestMisses && counts[cause]*2 > int64(len(misses)) {
		return misses[slices.IndexFunc(misses, func(m miss) bool { return int(m.cause) == cause })], true
	}
	return keysNeverMet(tree, reference)
}

// cacheMisses explains the calls that went through one of the library's caches, and yet were computed again.
func (st *study) cacheMisses(tree calls.Tree) (misses []miss) {
	type computed struct {
		first  int // the call with the same arguments
		result string
	}
	latest := map[computed]calls.Call{}
	for _, c := range tree.Calls {
		key := computed{c.First, c.Result}
		before, again := latest[key]
		if c.Cache.Number == 0 || c.Cached || c.End != calls.Returned {
			continue
		}
		switch latest[key] = c; {
		case !again:
		case c.Cache.Number != before.Cache.Number && c.Children > 0:
			misses = append(misses, miss{madeAnew, c.Function.Line, fmt.Sprintf(
				"The cache of %s is made anew each time its definition runs, and so starts empty. Define it once, outside the recursion.", c.Function.Name)})
		case c.Cache == before.Cache && c.Cache.Limit > 0:
			misses = append(misses, miss{bounded, c.Function.Line, fmt.Sprintf(
				"The cache of %s keeps only %s, and drops the others before they are needed again. %s",
				c.Function.Name, text.Count(c.Cache.Limit, "result"), st.solution.Lang().Phrases.UnboundedCache)})
		}
	}
	return misses
}

// A memoUse is what a call that made others did with lists and maps.
type memoUse struct {
	lookups []run.Event // before its first call
	stored  run.Event   // its result, after its last; zero if it stored none
}

func useOf(c calls.Call) (use memoUse) {
	marked, called := map[string]bool{}, false
	for _, event := range c.Events {
		switch {
		case event.Kind == run.Enter || event.Kind == run.Hit:
			called, use.stored = true, run.Event{}
		case !called && (event.Kind == run.Get || event.Kind == run.Miss):
			use.lookups = append(use.lookups, event)
		case event.Kind == run.Put && !called: // as backtracking does, which is no memo
			marked[event.Name] = true
		case event.Kind == run.Put && event.Text == c.Result && !marked[event.Name]:
			use.stored = event
		}
	}
	return use
}

// A slot is a place in a function's memo.
type slot struct {
	function  calls.Function
	name, key string
}

// tableMisses explains the calls that filled, or missed, the same slot as an earlier one.
func (st *study) tableMisses(tree calls.Tree) (misses []miss) {
	stored, missed, isMemo := map[slot]run.Event{}, map[slot]calls.Call{}, map[string]bool{}
	for _, c := range tree.Calls {
		if c.Children == 0 || c.End != calls.Returned {
			continue
		}
		use := useOf(c)
		if put := use.stored; put.Kind == run.Put {
			at := slot{c.Function, put.Name, put.Key}
			if before, again := stored[at]; again && before.Text == put.Text && before.Steps < c.Events[0].Steps {
				misses = append(misses, st.storedAgain(c, use, before))
			}
			stored[at], isMemo[put.Name] = put, true
			continue
		}
		for _, lookup := range use.lookups {
			at := slot{c.Function, lookup.Name, lookup.Key}
			before, again := missed[at]
			if lookup.Kind != run.Miss {
				continue
			}
			switch missed[at] = c; {
			case !again || before.First != c.First && before.Result != c.Result:
			case isMemo[lookup.Name] && c.ReturnLine > 0 && !stores(c, lookup.Name):
				misses = append(misses, miss{notStored, c.ReturnLine, fmt.Sprintf("This line returns a result without storing it in `%s`.", lookup.Name)})
			case c.Value(lookup.Name, len(c.Events)) == "{}":
				misses = append(misses, miss{notStored, lookup.Line, fmt.Sprintf("This line looks in `%s`, but no result is stored there: it stays empty.", lookup.Name)})
			}
		}
	}
	return misses
}

func stores(c calls.Call, name string) bool {
	return slices.ContainsFunc(c.Events, func(e run.Event) bool { return e.Kind == run.Put && e.Name == name })
}

// storedAgain explains why a call computed what had been stored before it began. The miss is zero if that is not plain.
func (st *study) storedAgain(c calls.Call, use memoUse, before run.Event) miss {
	put, style := use.stored, st.solution.Lang().Style
	lookups := lists.Filter(use.lookups, func(e run.Event) bool { return e.Name == put.Name })
	same := slices.IndexFunc(lookups, func(e run.Event) bool { return e.Key == put.Key })
	switch {
	case put.Digest != before.Digest && (same >= 0 || len(lookups) == 0):
		return st.otherMemo(c, put.Name)
	case len(lookups) == 0:
		return miss{notUsed, put.Line, fmt.Sprintf("This line stores each result in `%s`, but the next call for it does not return that before it computes. Look there first, and return what you find.", put.Name)}
	case same < 0 && len(lookups) == 1 && lookups[0].Kind == run.Miss:
		return miss{keyChanges, put.Line, fmt.Sprintf("The key changes: a result that was looked for under %s is stored here under %s.", lookups[0].Key, put.Key)}
	case same < 0 || lookups[same].Kind != run.Get || lookups[same].Text != put.Text:
		return miss{}
	case slices.Contains([]string{"0", "0.0", "-1", style.False, style.Nothing, "[]", "()", "''", `""`}, put.Text):
		return miss{takenForMissing, lookups[same].Line, fmt.Sprintf(
			"This line finds %s in `%s`, and takes it for missing, so that result is computed again. Ask whether there is an entry, not what it holds.", put.Text, put.Name)}
	}
	return miss{notUsed, lookups[same].Line, fmt.Sprintf("This line finds the result in `%s`, but the call goes on to compute it again.", put.Name)}
}

// otherMemo explains why a call has another memo than an earlier one had.
func (st *study) otherMemo(c calls.Call, name string) miss {
	start := slices.IndexFunc(c.Events, func(e run.Event) bool { return e.Kind == run.Reach })
	if given := c.Value(name, start); c.Parent >= 0 && given == st.solution.Lang().Style.Nothing {
		return miss{notPassed, c.CallLine, fmt.Sprintf("This line does not pass `%s` down, so each call starts with an empty one.", name)}
	} else if given != "" {
		return miss{madeAnew, c.CallLine, fmt.Sprintf("The call on this line works on another `%s` than the one that has its result. Make it once, and let every call share it.", name)}
	}
	line := 0
	for _, event := range c.Events {
		if event.Kind == run.Reach {
			line = event.Line
		} else if event.Kind == run.Variable && event.Name == name {
			break
		}
	}
	return miss{madeAnew, line, fmt.Sprintf("This line makes `%s` anew in each call, so it starts empty. Every call must share one.", name)}
}

// keysNeverMet finds a memo that gets more entries than the reference takes steps, and spares next to no call.
func keysNeverMet(tree calls.Tree, reference int64) (miss, bool) {
	var example run.Event
	keys, found := map[string]bool{}, 0
	for _, c := range tree.Calls {
		if put := useOf(c).stored; put.Kind == run.Put && c.Recursive && (example.Kind == 0 || put.Name == example.Name) {
			example, keys[put.Key] = put, true
		}
	}
	for _, c := range tree.Calls {
		if c.Children == 0 && slices.ContainsFunc(c.Events, func(e run.Event) bool { return e.Kind == run.Get && e.Name == example.Name }) {
			found++
		}
	}
	return miss{keyChanges, example.Line, fmt.Sprintf(
		"`%s` got %s and answered %s. Its key, such as %s, is hardly ever the same: does it hold more than the result depends on?",
		example.Name, text.Count(len(keys), "key"), text.Count(found, "call"), example.Key,
	)}, int64(len(keys)) > max(50, reference) && found*10 < len(keys)
}
