package advice

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func measure(largest int, law func(n float64) float64) (points []point) {
	for size := 1; size <= largest; size += 1 + size/6 {
		points = append(points, point{size, int64(law(float64(size)))})
	}
	return points
}

func TestClassifyNamesALawWhateverItsFactor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		factor, largest := rapid.Float64Range(5, 500).Draw(t, "factor"), rapid.IntRange(30, 3000).Draw(t, "largest")
		for want, law := range map[string]func(float64) float64{
			"stays the same":                    func(float64) float64 { return factor },
			"grows in a straight line":          func(n float64) float64 { return factor*n + 3 },
			"grows with the square of the size": func(n float64) float64 { return factor * n * (n + 1) / 2 },
			"grows with the cube of the size":   func(n float64) float64 { return factor * n * n * n },
		} {
			if got := classify(measure(largest, law)); got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
		if got := classify(measure(24, func(n float64) float64 { return factor * math.Exp2(n/2) })); got != "roughly doubles with each 2 more in size" {
			t.Fatal(got)
		}
	})
}

func TestClassifyIsSilentOnThinEvidence(t *testing.T) {
	for name, points := range map[string][]point{
		"none":         nil,
		"three points": {{10, 100}, {20, 400}, {40, 1600}},
		"narrow":       {{10, 100}, {11, 121}, {12, 144}, {13, 169}},
		"noisy":        {{10, 100}, {15, 900}, {20, 300}, {30, 2500}, {40, 1600}},
		"between laws": measure(1000, func(n float64) float64 { return math.Pow(n, 1.5) }),
	} {
		if got := classify(points); got != "" {
			t.Errorf("%s: %q", name, got)
		}
	}
}
