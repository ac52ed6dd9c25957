package hidden

import (
	"errors"
	"fmt"
)

// Check accepts any subsequence of both a and b that is no shorter than want.
func Check(a, b, got, want string) error {
	if !isSubsequence(got, a) {
		return errors.New("that is not a subsequence of a")
	}
	if !isSubsequence(got, b) {
		return errors.New("that is not a subsequence of b")
	}
	if len(got) < len(want) {
		return fmt.Errorf("that has length %d, but there is one of length %d", len(got), len(want))
	}
	return nil
}

func isSubsequence(part, whole string) bool {
	found := 0
	for i := range len(whole) {
		if found < len(part) && part[found] == whole[i] {
			found++
		}
	}
	return found == len(part)
}
