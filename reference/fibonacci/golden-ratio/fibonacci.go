package fibonacci

import "math"

// Fibonacci uses the closed formula, which loses the last digits of large numbers.
func Fibonacci(n int) int {
	root := math.Sqrt(5)
	return int(math.Round(math.Pow((1+root)/2, float64(n)) / root))
}
