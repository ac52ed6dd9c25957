package python

import "example.com/etude/grader/lang"

var editing = lang.Editing{}
