package game24

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Game24 tries every order of the cards with every way to bracket them.
func Game24(cards []int) (string, error) {
	for _, order := range orders(cards) {
		for _, e := range expressions(order) {
			if math.Abs(e.value-24) < 1e-9 {
				return e.text, nil
			}
		}
	}
	return "", errors.New("these cards cannot make 24")
}

func orders(cards []int) [][]int {
	if len(cards) == 1 {
		return [][]int{cards}
	}
	var all [][]int
	for _, order := range orders(cards[1:]) {
		for i := range cards {
			all = append(all, slices.Concat(order[:i], cards[:1], order[i:]))
		}
	}
	return all
}

type expression struct {
	value float64
	text  string
}

func expressions(cards []int) []expression {
	if len(cards) == 1 {
		return []expression{{float64(cards[0]), fmt.Sprint(cards[0])}}
	}
	var all []expression
	for cut := 1; cut < len(cards); cut++ {
		for _, a := range expressions(cards[:cut]) {
			for _, b := range expressions(cards[cut:]) {
				add := func(value float64, operator string) {
					all = append(all, expression{value, "(" + a.text + operator + b.text + ")"})
				}
				add(a.value+b.value, "+")
				add(a.value-b.value, "-")
				add(a.value*b.value, "*")
				if math.Abs(b.value) > 1e-9 {
					add(a.value/b.value, "/")
				}
			}
		}
	}
	return all
}
