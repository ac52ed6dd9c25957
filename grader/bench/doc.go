// Package bench measures etude beside what a user would run instead, on the same cases.
// BenchmarkTable prints the table of docs/performance.md.
package bench
