package courseorder

import "errors"

// CourseOrder takes each course after taking, in the same way, all that it needs.
func CourseOrder(needs [][]int) ([]int, error) {
	var order []int
	started, taken := map[int]bool{}, map[int]bool{}
	var take func(course int) bool
	take = func(course int) bool {
		if started[course] {
			return taken[course] // if it is not taken yet, it waits for itself
		}
		started[course] = true
		for _, need := range needs[course] {
			if !take(need) {
				return false
			}
		}
		taken[course] = true
		order = append(order, course)
		return true
	}
	for course := range needs {
		if !take(course) {
			return nil, errors.New("some courses need each other")
		}
	}
	return order, nil
}
