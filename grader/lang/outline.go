package lang

import (
	"slices"
	"strings"
)

// Rules is what forbid and require need from a language.
type Rules struct {
	// Outline reads a source that builds. No code of the source's runs. See also Built.Outline.
	Outline func(source Source, evaluate Evaluate) (Outline, error)
	// Words maps each word that a rule may have to the names of the uses that it
	// covers. A name covers its members too, and one that ends in * all that start so.
	Words func() map[string][]string
}

// The words that mean the same in every language. Loop is also the name of a use.
const (
	Loop      = "loop"
	Recursion = "recursion"
)

// An Outline says what each part of a solution uses, and which other parts it leads to.
// It starts with a part for the loading of the source, and then one for each of
// Source.Functions. In a program, or under tests, that one stands for all that is run.
type Outline []Part

// A Part is a function, or else something by which functions are found, such as a variable.
type Part struct {
	Function bool
	Place    Place
	Uses     []Use
	Links    []Link
}

// A Use is a loop, or the naming of something of the language's: "sorted", the
// method ".sort", the module "heapq", or its member "heapq.heappush".
type Use struct {
	Name  string
	Place Place
}

// A Link leads to a part that may run when this one does.
type Link struct {
	To    int
	Kind  LinkKind
	Place Place
}

// A LinkKind says how a part leads to another.
type LinkKind string

// The kinds of link.
const (
	Names   LinkKind = "names"
	Calls   LinkKind = "calls"    // or hands it to a call
	MayCall LinkKind = "may call" // it calls a method of that name, on something that is not known
)

// Reach returns the parts that some parts lead to, themselves included.
func (o Outline) Reach(from ...int) (reached []int) {
	seen := make([]bool, len(o))
	visit := func(i int) {
		if !seen[i] {
			seen[i], reached = true, append(reached, i)
		}
	}
	for _, i := range from {
		visit(i)
	}
	for next := 0; next < len(reached); next++ {
		for _, link := range o[reached[next]].Links {
			visit(link.To)
		}
	}
	return reached
}

// Uses returns those uses in the parts that the names cover, as in Rules.Words.
func (o Outline) Uses(parts []int, names []string) (found []Use) {
	for _, i := range parts {
		for _, use := range o[i].Uses {
			if slices.ContainsFunc(names, use.isCoveredBy) {
				found = append(found, use)
			}
		}
	}
	return found
}

func (u Use) isCoveredBy(name string) bool {
	if start, ok := strings.CutSuffix(name, "*"); ok {
		return strings.HasPrefix(u.Name, start)
	}
	return u.Name == name || strings.HasPrefix(u.Name, name+".")
}

// RecursiveCalls returns the calls in the parts by which a function can come to call
// itself, through links of the given kinds.
func (o Outline) RecursiveCalls(parts []int, kinds ...LinkKind) (found []Use) {
	isCall := func(link Link) bool { return slices.Contains(kinds, link.Kind) }
	circle := o.circles(isCall)
	for _, i := range parts {
		for _, link := range o[i].Links {
			if o[i].Function && isCall(link) && circle[link.To] == circle[i] {
				found = append(found, Use{Recursion, link.Place})
			}
		}
	}
	return found
}

// circles gives two parts the same number if calls lead from each to the other. It is
// Tarjan's search for strongly connected components.
func (o Outline) circles(isCall func(Link) bool) []int {
	order, circle := make([]int, len(o)), make([]int, len(o))
	var open []int
	var visit func(i int) int
	visited := 0
	visit = func(i int) (earliest int) {
		visited++
		start := len(open)
		order[i], earliest, open = visited, visited, append(open, i)
		for _, link := range o[i].Links {
			if isCall(link) && order[link.To] == 0 {
				earliest = min(earliest, visit(link.To))
			} else if isCall(link) && circle[link.To] == 0 {
				earliest = min(earliest, order[link.To])
			}
		}
		if earliest == order[i] {
			for _, member := range open[start:] {
				circle[member] = earliest
			}
			open = open[:start]
		}
		return earliest
	}
	for i := range o {
		if order[i] == 0 {
			visit(i)
		}
	}
	return circle
}
