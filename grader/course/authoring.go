package course

import (
	"strings"

	"github.com/BurntSushi/toml"

	"example.com/etude/grader/value"
)

// Authoring is what the author's commands need for a kind. One without inputs has only Start.
type Authoring struct {
	// Start returns the kind's part of a new exercise, for one of its functions or its constructor.
	Start func(*value.Declarations, *value.Signature) Starter
	// WriteCase returns the keys that give a case in TOML.
	WriteCase func(*Exercise, Case) string
	// Damage returns answers of the right type to try a checker on. The first is the Emptied one.
	Damage func(e *Exercise, want any) []Damage
}

// A Starter is what `etude new` writes for a kind. Its TOML is in whole lines.
type Starter struct {
	Task        string            // what the statement is to say
	Input, Want string            // TOML: a sample case, and comments that show how its answer is written
	Function    string            // TOML: the key that names the function of a group, where there are several
	Group       string            // TOML: what gives the first group cases, apart from sizes
	Repeat      int               // how many inputs that group draws of each size
	Files       map[string]string // for the hidden folder
}

// A Damage is an answer that has been tampered with.
type Damage struct {
	Sort       string // ends "an answer with"
	Answer     any
	MayBeRight bool // its sort often leaves an answer right
}

// Emptied is the sort of the answer that takes no work to give.
const Emptied = "nothing in it"

// DamageInt includes numbers that lead a checker that trusts an answer out of its lists.
func DamageInt(n int64) []Damage {
	return []Damage{{Sort: "a number off by one", Answer: n + 1}, {Sort: "a negative number", Answer: -max(n, -n) - 1}, {Sort: "a huge number", Answer: n ^ 1<<40}}
}

// TOML writes a plain value, a list of them, or a table.
func TOML(plain any) string {
	written, err := toml.Marshal(plain)
	if err != nil {
		panic(err)
	}
	return strings.TrimSuffix(string(written), "\n")
}
