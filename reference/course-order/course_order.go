package courseorder

import "errors"

// CourseOrder takes a course as soon as it waits for no other.
func CourseOrder(needs [][]int) ([]int, error) {
	waiting := make([]int, len(needs))    // how many courses each still waits for
	neededBy := make([][]int, len(needs)) // the courses that wait for each
	var ready, order []int
	for course, before := range needs {
		waiting[course] = len(before)
		if len(before) == 0 {
			ready = append(ready, course)
		}
		for _, need := range before {
			neededBy[need] = append(neededBy[need], course)
		}
	}
	for len(ready) > 0 {
		course := ready[0]
		ready = ready[1:]
		order = append(order, course)
		for _, later := range neededBy[course] {
			waiting[later]--
			if waiting[later] == 0 {
				ready = append(ready, later)
			}
		}
	}
	if len(order) < len(needs) {
		return nil, errors.New("some courses need each other")
	}
	return order, nil
}
