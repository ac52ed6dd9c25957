package gradertest

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

// All reports whether ETUDE_TEST_ALL is set, as it is in CI. No test then takes
// a sample, or skips for want of a program.
func All() bool { return os.Getenv("ETUDE_TEST_ALL") != "" }

// Sample returns n of the items, in order and the same ones on every run.
// Under [All] it returns them all.
func Sample[T any](items []T, n int) []T {
	if All() || len(items) <= n {
		return items
	}
	var sample []T
	for _, i := range slices.Sorted(slices.Values(rand.New(rand.NewPCG(1, 2)).Perm(len(items))[:n])) {
		sample = append(sample, items[i])
	}
	return sample
}

// Long skips the test under go test -short.
func Long(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it takes too long for -short")
	}
}
