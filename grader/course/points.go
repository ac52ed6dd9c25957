package course

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/dustin/go-humanize"
)

// Points are counted in hundredths, so that their sums are exact. They are read and
// written as decimal numbers: 2.5, or 3.
type Points int64

// Point is one whole point.
const Point Points = 100

// maxGroupPoints is the most that one group may be worth.
const maxGroupPoints = 1_000_000 * Point

// ParsePoints reads a number with at most two decimals.
func ParsePoints(written string) (Points, error) {
	number, err := strconv.ParseFloat(written, 64)
	p := Points(math.Round(number * float64(Point)))
	if err != nil || math.Abs(number) > 1e12 || p.Float() != number {
		return 0, fmt.Errorf("%s is not a number with at most two decimals", written)
	}
	return p, nil
}

// Float returns the nearest floating-point number.
func (p Points) Float() float64 { return float64(p) / float64(Point) }

func (p Points) String() string { return strconv.FormatFloat(p.Float(), 'f', -1, 64) }

// GoString is what an exercise's digest is made from.
func (p Points) GoString() string { return p.String() }

// Count writes "1 point" or "1,002.5 points".
func (p Points) Count() string {
	if p == Point {
		return "1 point"
	}
	return humanize.Commaf(p.Float()) + " points"
}

// MarshalJSON writes a number.
func (p Points) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalJSON reads a number.
func (p *Points) UnmarshalJSON(written []byte) (err error) {
	*p, err = ParsePoints(string(written))
	return err
}

// UnmarshalTOML reads an integer or a float.
func (p *Points) UnmarshalTOML(written any) (err error) {
	switch written.(type) {
	case int64, float64:
		if *p, err = ParsePoints(fmt.Sprint(written)); err == nil {
			return nil
		}
	}
	return errors.New("points: needs a number with at most two decimals, without quotes")
}
