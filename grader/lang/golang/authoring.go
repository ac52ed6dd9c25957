package golang

import "example.com/etude/grader/lang"

var authoring = lang.Authoring{}
