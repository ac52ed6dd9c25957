package cases

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"unicode"

	"example.com/etude/grader/course"
	"example.com/etude/grader/value"
)

// A Measure says how much there is to read in a case's input, the most telling first.
type Measure struct {
	Calls int
	Items int // values, characters, and the lists and texts that hold them
	// Size is the generator's, which tells a board with few gaps from one with many.
	Size   int
	Weight float64 // of the values: none for 0, and more the longer they are

	values   int     // numbers, truths, and characters that are not spaces
	largest  float64 // of the numbers, without its sign
	compound bool    // there is a list, a map or a text
}

// MeasureOf measures a case.
func MeasureOf(e *course.Exercise, c course.Case) Measure {
	m := Measure{Calls: len(c.Calls)}
	if !e.IsObject() { // whose size only says how many calls there were at first
		m.Size = c.Size
	}
	for _, call := range c.Calls {
		for _, arg := range e.Args(call) {
			m.add(arg)
		}
	}
	return m
}

// CompareLength compares all but the weights.
func (m Measure) CompareLength(other Measure) int {
	return cmp.Or(m.Calls-other.Calls, m.Items-other.Items, m.Size-other.Size)
}

// Compare puts the smaller first.
func (m Measure) Compare(other Measure) int {
	return cmp.Or(m.CompareLength(other), cmp.Compare(m.Weight, other.Weight))
}

func (m *Measure) add(v any) {
	switch v := v.(type) {
	case *value.Default: // it is not written
		return
	case value.Variant:
		m.add(v.Value)
		return
	case []any:
		m.compound = true
		for _, item := range v {
			m.add(item)
		}
	case []value.Entry:
		m.compound = true
		for _, entry := range v {
			m.add(entry.Key)
			m.add(entry.Value)
		}
	case string:
		m.compound = true
		for _, r := range v {
			if m.Items, m.Weight = m.Items+1, m.Weight+float64(r)/128; !unicode.IsSpace(r) {
				m.values++
			}
		}
	case bool:
		if m.values++; v {
			m.Weight++
		}
	case int64:
		m.addNumber(float64(v))
	case *big.Int:
		n, _ := v.Float64()
		m.addNumber(n)
	case float64:
		m.addNumber(v)
		m.Weight += float64(len(strconv.FormatFloat(v, 'g', -1, 64)) - 1)
	}
	m.Items++
}

func (m *Measure) addNumber(n float64) {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		n = math.MaxFloat64
	}
	m.values, m.largest, m.Weight = m.values+1, max(m.largest, math.Abs(n)), m.Weight+math.Log2(1+math.Abs(n))
	if n < 0 {
		m.Weight += 0.5
	}
}
