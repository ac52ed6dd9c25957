package golang

import (
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/lang"
	"example.com/etude/grader/value"
)

// driverFile makes the calls. Its init runs last, since files go by their names.
const driverFile = "zzz-etude.go"

// debug has Delve build the solution as a main package, whose lines stay where they are.
func debug(d lang.Debugging) (lang.Debugger, error) {
	delve, err := findDelve()
	if err != nil {
		return lang.Debugger{}, err
	}
	s, faults := read(d.Source)
	if len(faults) > 0 {
		return lang.Debugger{}, errors.New("it must build before it can be debugged: " + faults[0].Text)
	}
	files := lang.Texts(d.Source.Given...)
	maps.Copy(files, editorFiles())
	for _, f := range s.files {
		files[f.Name] = f.Text[:f.positions.Offset(f.file.Name.Pos())] + "main" + f.Text[f.positions.Offset(f.file.Name.End()):]
	}
	// A trimmed path would keep Delve from listing the source.
	command := []string{delve, "debug", "--init", "etude-orders", "--build-flags=-trimpath=false", "--check-go-version=false", "--allow-non-terminal-interactive"}
	stops := []string{"main.main"}
	if d.Source.Mode == lang.RunMain {
		files["etude-input"], command = d.Calls[0].Args[0].(string), append(command, "--redirect", "stdin:etude-input")
	} else {
		files[driverFile], stops = s.driver(d.Calls)
	}
	for _, stop := range stops {
		files["etude-orders"] += "break " + stop + "\ncontinue\nclearall\n"
	}
	return lang.Debugger{
		Files: files, Command: command,
		Guide: "Delve is starting, which takes a while the first time.\nn: next line, s: step into a call, p NAME: show a variable,\nlocals: show them all, c: go on, q: quit.",
	}, nil
}

// driver returns the file that makes the calls, and the stops that lead to the start of the last.
func (s *solution) driver(calls []lang.Call) (source string, stops []string) {
	var statements []string
	for _, call := range calls {
		statements = append(statements, style.Source(call.Function, call.Args))
	}
	last := len(calls) - 1
	f := calls[last].Function
	if f.Role == value.Constructor {
		statements[last] += "; _ = " + strings.Trim(strings.Fields(statements[last])[0], ",")
	} else if f.HasResult() || f.Fails {
		statements[last] = s.prefix + "fmt.Println(" + statements[last] + ")"
	}
	imports, uses := fmt.Sprintf(`%sfmt "fmt"; %[1]sos "os"`, s.prefix), s.prefix+"fmt.Print"
	for name, member := range map[string]string{"math/big": "big.NewInt", "math": "math.Pi"} { // which literals may need
		if s.declaration(path.Base(name)) == nil {
			imports, uses = imports+"; "+strconv.Quote(name), uses+", "+member
		}
	}
	source = fmt.Sprintf("package main\nimport (%s); var _ = []any{%s}\nfunc init() {\n%s\n%sos.Exit(0)\n}\n", imports, uses, strings.Join(statements, "\n"), s.prefix)
	if s.declaration("main") == nil {
		source += "func main() {}\n"
	}
	stops = []string{"main." + f.Name}
	if f.Role == value.Method {
		stops[0] = "main." + f.Class + "." + f.Name
	}
	if last > 0 { // earlier calls may reach that function too
		const firstCall = 4
		stops = slices.Insert(stops, 0, fmt.Sprint(driverFile, ":", firstCall+last))
	}
	return source, stops
}

// findDelve also looks where go install puts programs, which is often not on PATH.
func findDelve() (string, error) {
	output, _ := exec.Command("go", "env", "GOBIN").Output()
	candidates := []string{"dlv", filepath.Join(strings.TrimSpace(string(output)), "dlv")}
	output, _ = exec.Command("go", "env", "GOPATH").Output()
	for _, dir := range filepath.SplitList(strings.TrimSpace(string(output))) {
		candidates = append(candidates, filepath.Join(dir, "bin", "dlv"))
	}
	for _, candidate := range candidates {
		if found, err := exec.LookPath(candidate); err == nil {
			return found, nil
		}
	}
	return "", errors.New("this needs Delve, which was not found; run `go install github.com/go-delve/delve/cmd/dlv@latest`")
}
