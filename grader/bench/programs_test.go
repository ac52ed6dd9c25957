package bench

import (
	"os"
	"testing"

	"example.com/etude/grader"
	"example.com/etude/grader/gradertest"
)

// BenchmarkCPP times a save of programs that include <bits/stdc++.h>.
func BenchmarkCPP(b *testing.B) {
	gradertest.Need(b, "g++")
	dir := gradertest.Dir(b, gradertest.Files(string(gradertest.Must(os.ReadFile("../lang/cc/testdata/course.txtar"))(b))))
	for _, id := range []string{"paths", "words"} {
		b.Run(id, func(b *testing.B) { raceSavesOn(b, newDeskOn(b, "cpp", dir), id, grader.Pass, reference("cpp")) })
	}
}
