package golang_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
)

// Each operation is labelled with the power of n by which its work grows. The
// label is held against the clock, and the steps against the label.
func TestStepsGrowAsTheWorkDoes(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	source := string(gradertest.Must(os.ReadFile("testdata/operations.go.txt"))(t))
	var operations []string
	var powers []float64
	for line := range strings.Lines(string(gradertest.Must(os.ReadFile("testdata/operations.txt"))(t))) {
		if power, code, ok := strings.Cut(strings.TrimSpace(line), " "); ok && power != "#" {
			operations, powers = append(operations, code), append(powers, gradertest.Must(strconv.ParseFloat(power, 64))(t))
			source += fmt.Sprintf("func(n int) { %s },\n", code)
		}
	}
	if len(operations) < 60 {
		t.Fatalf("only %d operations", len(operations))
	}
	f := build(t, "Run(operation, n, tries int) int", source+"}\n", 1)

	const small, large = 500, 16 * 500
	steps := map[int][]float64{}
	nanoseconds := map[int][]float64{small: make([]float64, len(operations)), large: make([]float64, len(operations))}
	power := func(of map[int][]float64, i int) float64 { return math.Log(of[large][i]/of[small][i]) / math.Log(16) }
	// A busy machine only adds time, so the least of enough tries is the work. Large
	// values leave the processor's caches, so the clock tells only coarse classes.
	agrees := func(i int) bool {
		measured := power(nanoseconds, i)
		return measured > powers[i]-0.6 && measured < 0.5+1.5*powers[i]
	}
	for round := range 20 {
		settled := make([]bool, len(operations))
		for i := range settled {
			settled[i] = round > 0 && agrees(i)
		}
		if !slices.Contains(settled, false) {
			break
		}
		for _, n := range []int{small, large} {
			f.call(-1, n, 0)
			for i := range operations {
				if round == 0 {
					_, taken := f.call(i, n, 1)
					steps[n], nanoseconds[n][i] = append(steps[n], float64(taken)), math.Inf(1)
				}
				if !settled[i] {
					least, _ := f.call(i, n, 2+round)
					nanoseconds[n][i] = min(nanoseconds[n][i], float64(least.(int64)+1))
				}
			}
		}
	}
	for i, code := range operations {
		t.Logf("%9.0f steps, %5.1f ns each; powers %.2f by steps and %.2f by time: %s",
			steps[large][i]/10, nanoseconds[large][i]/steps[large][i], power(steps, i), power(nanoseconds, i), code)
		if !agrees(i) || math.Abs(power(steps, i)-powers[i]) > 0.25 {
			t.Errorf("%s: want the power %v, got %.2f by steps and %.2f by time", code, powers[i], power(steps, i), power(nanoseconds, i))
		}
	}
}
