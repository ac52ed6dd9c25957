package program

import (
	"errors"

	"example.com/etude/grader/course"
	"example.com/etude/grader/value"
)

func readTyped(line string) (course.WrittenCase, error) {
	input, err := value.ParseLiteral(line, value.Text)
	if err != nil {
		return course.WrittenCase{}, errors.New(`write a program's input in quotes, with \n for a line's end, as in "2\n10 20\n"`)
	}
	return course.WrittenCase{Input: new(input.(string))}, nil
}

func writeTyped(e *course.Exercise, _ value.Style, calls []course.Call) string {
	return value.WriteLiteral(e.Args(calls[0])[0], value.Text)
}
