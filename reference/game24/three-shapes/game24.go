package game24

import (
	"errors"
	"fmt"
	"math"
)

type term struct {
	value float64
	text  string
}

// Game24 tries every order of the cards, with three of the five ways to bracket them.
func Game24(cards []int) (string, error) {
	card := func(i int) []term { return []term{{float64(cards[i]), fmt.Sprint(cards[i])}} }
	for n := range 256 {
		i, j, k, l := n%4, n/4%4, n/16%4, n/64
		if 1<<i|1<<j|1<<k|1<<l != 15 {
			continue
		}
		a, b, c, d := card(i), card(j), card(k), card(l)
		for _, shape := range [][]term{join(join(join(a, b), c), d), join(join(a, b), join(c, d)), join(a, join(b, join(c, d)))} {
			for _, t := range shape {
				if math.Abs(t.value-24) < 1e-9 {
					return t.text, nil
				}
			}
		}
	}
	return "", errors.New("these cards cannot make 24")
}

// join returns all that one operator makes of a term on the left and one on the right.
func join(left, right []term) (joined []term) {
	for _, a := range left {
		for _, b := range right {
			add := func(value float64, operator string) {
				joined = append(joined, term{value, "(" + a.text + operator + b.text + ")"})
			}
			add(a.value+b.value, "+")
			add(a.value-b.value, "-")
			add(a.value*b.value, "*")
			if math.Abs(b.value) > 1e-9 {
				add(a.value/b.value, "/")
			}
		}
	}
	return joined
}
