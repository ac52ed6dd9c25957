package fibonacci

// Fibonacci fills a table from the smallest number upwards.
func Fibonacci(n int) int {
	table := []int{0, 1}
	for i := 2; i <= n; i++ {
		table = append(table, table[i-1]+table[i-2])
	}
	return table[n]
}
