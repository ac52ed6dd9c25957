package python

import "example.com/etude/grader/lang"

var reading = lang.Reading{}
