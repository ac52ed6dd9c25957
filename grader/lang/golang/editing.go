package golang

import "example.com/etude/grader/lang"

var editing = lang.Editing{}
