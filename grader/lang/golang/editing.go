package golang

import (
	"cmp"
	"go/version"
	"os"
	"os/exec"
	"strings"

	"example.com/etude/grader/lang"
)

var editing = lang.Editing{Programs: []string{"go"}, Files: editorFiles, Debug: debug}

// editorFiles names the installed release in go.mod, so that an editor accepts
// what the grader does.
func editorFiles() map[string]string {
	command := exec.Command("go", "env", "GOVERSION")
	command.Env = append(os.Environ(), "GOTOOLCHAIN=local", "GOFLAGS=", "GOWORK=off")
	output, _ := command.Output() // without Go, the oldest release serves
	installed, _, _ := strings.Cut(strings.TrimSpace(string(output)), " ")
	release := strings.TrimPrefix(cmp.Or(version.Lang(installed), oldest), "go")
	return map[string]string{"go.mod": "module practice\n\ngo " + release + "\n"}
}
