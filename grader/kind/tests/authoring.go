package tests

import (
	"example.com/etude/grader/course"
	"example.com/etude/grader/value"
)

var authoring = course.Authoring{Start: func(*value.Declarations, *value.Signature) course.Starter {
	return course.Starter{
		Task:  "say what the student is to write, and how it must behave.",
		Group: "tests = [\"*\"]  # a test is in the first group with a pattern that matches its name\n",
	}
}}
