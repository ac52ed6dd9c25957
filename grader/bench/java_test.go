package bench

import (
	"fmt"
	"slices"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

// BenchmarkJavaSave is BenchmarkSave for the exercises that come in Java.
func BenchmarkJavaSave(b *testing.B) {
	var ratios []float64
	for _, e := range gradertest.Must(newDesk(b, "java").grader.Course.Exercises())(b) {
		if slices.Contains(e.Languages, "java") {
			b.Run(e.ID, func(b *testing.B) {
				ratios = append(ratios, raceSaves(b, "java", e.ID, grader.Pass, reference("java")))
			})
		}
	}
	if len(ratios) > 1 {
		fmt.Printf("java: %.1f times faster at the median, %.1f at the least\n", median(ratios), slices.Min(ratios))
	}
}
