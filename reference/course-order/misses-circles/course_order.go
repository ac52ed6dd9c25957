package courseorder

// CourseOrder returns the courses that could be taken, even if some are left.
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
	return order, nil
}
