package unionfind

// Sets keeps each set as a tree, which is known by its root.
type Sets struct {
	parents []int
	count   int
}

// NewSets makes each item a root.
func NewSets(n int) *Sets {
	s := &Sets{parents: make([]int, n), count: n}
	for item := range n {
		s.parents[item] = item
	}
	return s
}

func (s *Sets) root(item int) int {
	for s.parents[item] != item {
		item = s.parents[item]
	}
	return item
}

// Union hangs a under b.
func (s *Sets) Union(a int, b int) bool {
	if s.Connected(a, b) {
		return false
	}
	s.parents[a] = b
	s.count--
	return true
}

// Connected reports whether a and b have the same root.
func (s *Sets) Connected(a int, b int) bool {
	return s.root(a) == s.root(b)
}

// Count returns how many roots there are.
func (s *Sets) Count() int {
	return s.count
}
