package advice

import (
	"math"
	"slices"
	"strconv"
)

// A point is the steps taken at one size.
type point struct {
	size  int
	steps int64
}

// classify says how the steps grow over the larger of the sizes, which rise. It
// returns "" unless one law fits them closely over a wide range.
func classify(points []point) string {
	if len(points) == 0 {
		return ""
	}
	// At small sizes the cost of setting out hides the law.
	largest := last(points).size
	points = slices.DeleteFunc(slices.Clone(points), func(p point) bool { return p.size < 3 || p.size*4 < largest-1 || p.steps < 1 })
	if len(points) < 4 {
		return ""
	}
	power, powerMiss := fit(points, math.Log)
	rate, rateMiss := fit(points, func(size float64) float64 { return size })
	const close = 0.25 // the most by which a point may miss the law, as a logarithm
	switch whole := math.Round(power); {
	case rateMiss < close && rateMiss < powerMiss/2 && last(points).steps > 50*points[0].steps:
		return doubling(rate)
	case powerMiss > close || largest*2 < points[0].size*5:
	case math.Abs(power) < 0.05:
		return "stays the same"
	case power > 0 && power < 0.4:
		return "barely grows"
	case whole == 1 && math.Abs(power-1) < 0.1:
		return "grows in a straight line"
	case whole == 1 && power > 1 && power < 1.3:
		return "grows a little faster than a straight line"
	case whole >= 2 && whole <= 4 && math.Abs(power-whole) < 0.1*whole:
		return "grows with the " + []string{"square", "cube", "fourth power"}[int(whole)-2] + " of the size"
	}
	return ""
}

func doubling(rate float64) string {
	tenths := func(x float64) string { return strconv.FormatFloat(math.Round(x*10)/10, 'f', -1, 64) }
	if factor := math.Exp(rate); factor > 2.1 {
		return "is multiplied by about " + tenths(factor) + " with each 1 more in size"
	}
	return "roughly doubles with each " + tenths(math.Ln2/rate) + " more in size"
}

// fit lays a line through the logarithms of the steps, over a function of the
// size. It returns the slope and the furthest that any point lies from the line.
func fit(points []point, scale func(float64) float64) (slope, miss float64) {
	at := func(p point) (x, y float64) { return scale(float64(p.size)), math.Log(float64(p.steps)) }
	var meanX, meanY, xx, xy float64
	for _, p := range points {
		x, y := at(p)
		meanX, meanY = meanX+x/float64(len(points)), meanY+y/float64(len(points))
	}
	for _, p := range points {
		x, y := at(p)
		xx, xy = xx+(x-meanX)*(x-meanX), xy+(x-meanX)*(y-meanY)
	}
	slope = xy / xx
	for _, p := range points {
		x, y := at(p)
		miss = max(miss, math.Abs(y-meanY-slope*(x-meanX)))
	}
	return slope, miss
}

// leadsTo reports whether the points rise fast enough for a run at a larger size to have been stopped where it was.
// If they do not, the count has leapt, and their law no longer holds.
func leadsTo(points []point, stopped point) bool {
	const recent, slack = 4, 2
	points = points[max(0, len(points)-recent):]
	rate, _ := fit(points, func(size float64) float64 { return size })
	return slack*float64(last(points).steps)*math.Exp(rate*float64(stopped.size-last(points).size)) >= float64(stopped.steps)
}
