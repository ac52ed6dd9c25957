package value

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"example.com/etude/grader/text"
)

// This file holds the rules of which value fits which type, for values from a
// solution and from a TOML file alike.

func isNumber(t *Type) bool {
	return t.Kind == Int || t.Kind == Int64 || t.Kind == Uint64 || t.Kind == BigInt || t.Kind == Float
}

// fitInteger gives n the form that the numeric type t has.
func fitInteger(n *big.Int, t *Type) (any, error) {
	switch {
	case t.Kind == Float:
		f, _ := n.Float64()
		return f, nil
	case t.Kind == BigInt, t.Kind == Uint64 && n.IsUint64():
		return n, nil
	case t.Kind != Uint64 && n.IsInt64():
		return n.Int64(), nil
	}
	return nil, fmt.Errorf("the integer is out of the range of %s", t)
}

func sortEntries(entries []Entry) error {
	slices.SortFunc(entries, func(a, b Entry) int { return compare(a.Key, b.Key) })
	for i := 1; i < len(entries); i++ {
		if entries[i].Key == entries[i-1].Key {
			return errors.New("a key stands twice")
		}
	}
	return nil
}

func mismatch(found string, t *Type) error {
	return fmt.Errorf("found %s instead of %s", found, describe(t))
}

// describe names a type in words that suit Go, Python and TOML.
func describe(t *Type) string {
	switch t.Kind {
	case Bool:
		return "a bool"
	case Float:
		return "a number"
	case String:
		return "a string"
	case Slice:
		return "a list"
	case Map:
		return "a map"
	case Pointer:
		return describe(t.Elem) + " or nothing"
	case Struct:
		return "a " + t.Name
	case Tuple:
		return text.Count(len(t.Fields), "value")
	}
	return "an integer"
}
