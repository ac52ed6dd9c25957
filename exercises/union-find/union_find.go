package unionfind

// Sets keeps items in sets that can be joined.
type Sets struct {
	// Add the fields that you need.
}

// NewSets puts each of the items from 0 to n-1 in a set of its own.
func NewSets(n int) *Sets {
	panic("not implemented")
}

// Union joins the sets of a and b, and reports whether those were two.
func (s *Sets) Union(a int, b int) bool {
	panic("not implemented")
}

// Connected reports whether a and b are in the same set.
func (s *Sets) Connected(a int, b int) bool {
	panic("not implemented")
}

// Count returns how many sets there are.
func (s *Sets) Count() int {
	panic("not implemented")
}
