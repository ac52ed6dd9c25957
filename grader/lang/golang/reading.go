package golang

import "example.com/etude/grader/lang"

var reading = lang.Reading{}
