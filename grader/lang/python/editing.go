package python

import "example.com/etude/grader/lang"

var editing = lang.Editing{Programs: []string{"python3", "python", "py"}, Ignored: []string{"__pycache__/", ".ipynb_checkpoints/"}}
