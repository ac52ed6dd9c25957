package courseorder

import "errors"

// CourseOrder looks through all of the courses for each one that is taken.
func CourseOrder(needs [][]int) ([]int, error) {
	var order []int
	taken := make([]bool, len(needs))
	for range needs {
		next := -1
		for course, before := range needs {
			ready := !taken[course]
			for _, need := range before {
				ready = ready && taken[need]
			}
			if ready {
				next = course
			}
		}
		if next < 0 {
			return nil, errors.New("some courses need each other")
		}
		taken[next] = true
		order = append(order, next)
	}
	return order, nil
}
