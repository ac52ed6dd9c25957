package hidden

import "fmt"

// Check accepts any order that has each course once, after the courses that it needs.
func Check(needs [][]int, got, want []int) error {
	if len(got) != len(needs) {
		return fmt.Errorf("the order has length %d, not %d", len(got), len(needs))
	}
	taken := make([]bool, len(needs))
	for _, course := range got {
		if course < 0 || course >= len(needs) {
			return fmt.Errorf("there is no course %d", course)
		}
		if taken[course] {
			return fmt.Errorf("course %d is taken twice", course)
		}
		for _, need := range needs[course] {
			if !taken[need] {
				return fmt.Errorf("course %d needs course %d, which has not been taken yet", course, need)
			}
		}
		taken[course] = true
	}
	return nil
}
