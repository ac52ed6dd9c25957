// Package big passes big integers, for the signatures that have them.
package big

import (
	"math/big"

	"example.com/etude/grader/lang/golang/harness"
)

// Int is big.Int.
type Int = big.Int

// Read reads an integer.
func Read() *Int {
	if harness.Is('i') {
		return big.NewInt(harness.Int64())
	}
	n, _ := new(Int).SetString(harness.String(), 16)
	return n
}

// Put writes an integer.
func Put(n *Int) {
	if n == nil {
		harness.PutTag('n')
	} else {
		harness.PutText('b', n.Text(16))
	}
}
