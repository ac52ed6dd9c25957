// Package lists has the few operations on slices that package slices lacks. None changes its arguments.
package lists

import (
	"cmp"
	"slices"
)

// Filter returns the items that are to be kept.
func Filter[S ~[]T, T any](items S, keep func(T) bool) S {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// Shared returns the items of a that b has too.
func Shared[T comparable](a, b []T) []T {
	return Filter(a, func(item T) bool { return slices.Contains(b, item) })
}

// Without returns the items of a that b lacks.
func Without[T comparable](a, b []T) []T {
	return Filter(a, func(item T) bool { return !slices.Contains(b, item) })
}

// Distinct joins lists, and keeps the first of equal items.
func Distinct[T comparable](lists ...[]T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Concat(lists...), func(item T) bool {
		again := seen[item]
		seen[item] = true
		return again
	})
}

// SortedSet is Distinct in rising order.
func SortedSet[T cmp.Ordered](lists ...[]T) []T {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// First returns the first n items, or all if there are fewer.
func First[S ~[]T, T any](items S, n int) S { return items[:min(len(items), n)] }

// Reversed returns the items from the last to the first.
func Reversed[S ~[]T, T any](items S) S {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}
