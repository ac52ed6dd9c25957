package class

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxShards limits the N of K/N.
const MaxShards = 10_000

// A Shard is part K of N of a class, from 1. It is a flag's value.
type Shard struct {
	K int `json:"k"`
	N int `json:"n"`
}

// Whole is the shard that is the whole class.
var Whole = Shard{1, 1}

// Set reads "K/N".
func (s *Shard) Set(written string) error {
	k, n, _ := strings.Cut(written, "/")
	s.K, _ = strconv.Atoi(strings.TrimSpace(k))
	s.N, _ = strconv.Atoi(strings.TrimSpace(n))
	if s.K < 1 || s.K > s.N || s.N > MaxShards {
		return fmt.Errorf("write K/N, as in 2/8: K counts from 1 to N, and N is at most %d", MaxShards)
	}
	return nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.K, s.N) }

// Type names the flag's value.
func (Shard) Type() string { return "K/N" }

func (s Shard) describe() string {
	if s == Whole {
		return "a whole class"
	}
	return "shard " + s.String()
}

// holds deals the students out in turn, so that shards are even.
func (s Shard) holds(index int) bool { return index%s.N == s.K-1 }
