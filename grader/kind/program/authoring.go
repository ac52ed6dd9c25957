package program

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/value"
)

var authoring = course.Authoring{
	Start:     start,
	WriteCase: func(e *course.Exercise, c course.Case) string { return "input = " + course.TOML(e.Args(c.Last())[0]) },
	Damage:    damageOutput,
}

func start(*value.Declarations, *value.Signature) course.Starter {
	const input = "3\n1 2 3\n" // in the form that a new generator gives
	return course.Starter{
		Task:   "say what the program reads and prints, and how large its input can be.",
		Input:  "input = " + course.TOML(input) + "\n",
		Group:  "files = [\"*.in\"]  # in this folder; 1.out, if there, is held against the reference\n",
		Repeat: 5, // each case costs a process
		Files:  map[string]string{"1.in": input},
	}
}

// damageOutput tampers with the last word that a program printed.
func damageOutput(_ *course.Exercise, want any) []course.Damage {
	output, damaged := want.(string), []course.Damage{{Sort: course.Emptied, Answer: ""}}
	words := strings.Fields(output)
	if len(words) == 0 {
		return append(damaged, course.Damage{Sort: "a word too many", Answer: "0\n"})
	}
	last := words[len(words)-1]
	at := strings.LastIndex(output, last)
	replace := func(sort string, word any) {
		damaged = append(damaged, course.Damage{Sort: sort, Answer: output[:at] + fmt.Sprint(word) + output[at+len(last):]})
	}
	replace("its last word left out", "")
	replace("a word too many", last+" "+last)
	replace("a stray character", last+"?")
	if n, err := strconv.ParseInt(last, 10, 64); err == nil {
		for _, d := range course.DamageInt(n) {
			replace(d.Sort, d.Answer)
		}
	} else if _, err := strconv.ParseFloat(last, 64); err == nil {
		replace("NaN for a number", "nan")
	}
	return damaged
}
