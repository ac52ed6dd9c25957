package courseorder

import "errors"

// CourseOrder takes any course that one search meets twice for a circle.
func CourseOrder(needs [][]int) ([]int, error) {
	var order []int
	started, taken := map[int]bool{}, map[int]bool{}
	var take func(course int) bool
	take = func(course int) bool {
		if started[course] {
			return false
		}
		started[course] = true
		for _, need := range needs[course] {
			if !take(need) {
				return false
			}
		}
		if !taken[course] {
			taken[course] = true
			order = append(order, course)
		}
		return true
	}
	for course := range needs {
		clear(started)
		if !take(course) {
			return nil, errors.New("some courses need each other")
		}
	}
	return order, nil
}
