package courseorder

// CourseOrder returns all courses in an order where each course c comes after
// those in needs[c], or an error if there is no such order.
func CourseOrder(needs [][]int) ([]int, error) {
	panic("not implemented")
}
