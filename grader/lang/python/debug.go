package python

import (
	"encoding/hex"
	"encoding/json"
	"slices"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// debug runs harness/debug.py, which reads the arguments just as grading does.
func debug(d lang.Debugging) (lang.Debugger, error) {
	const dir = "etude-debug/" // which no module can be named
	files := lang.Texts(slices.Concat(d.Source.Files, d.Source.Given)...)
	for _, name := range slices.Concat([]string{"debug"}, modules[:slices.Index(modules, "wire")+1]) {
		files[dir+name+".py"] = harnessFile(name)
	}
	var calls []map[string]any
	for _, call := range d.Calls {
		if f := call.Function; d.Source.Mode == lang.RunMain {
			files[dir+"input"] = call.Args[0].(string)
		} else {
			calls = append(calls, map[string]any{
				"name": style.Function(f), "makes": f.Role == value.Constructor, "args": hex.EncodeToString(value.Encode(call.Args, f.Input())),
			})
		}
	}
	job, err := json.Marshal(map[string]any{"entry": d.Source.Entry().Name, "input": dir + "input", "structs": fieldNames(d.Source.Signature), "calls": calls})
	files[dir+"job.json"] = string(job)
	return lang.Debugger{
		Files: files, Command: []string{d.Toolchain.Path, "-B", "-X", "utf8", dir + "debug.py", dir + "job.json"},
		Guide: "This is pdb. n: next line, s: step into a call, p NAME: show a variable,\nll: list the function, c: go on, q: quit.",
	}, err
}
