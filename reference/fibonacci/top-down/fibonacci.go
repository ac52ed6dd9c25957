package fibonacci

var memo = map[int]int{0: 0, 1: 1}

// Fibonacci recurses with a memo. The result depends on n alone, so the memo
// may outlive the call.
func Fibonacci(n int) int {
	if _, known := memo[n]; !known {
		memo[n] = Fibonacci(n-1) + Fibonacci(n-2)
	}
	return memo[n]
}
