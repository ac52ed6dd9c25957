// Release builds etude's release archives, and their checksums, into dist.
//
//	go run ./cmd/etude/release [-version V] [-only OS/ARCH,...] [-out DIR]
package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/etude/grader/text"
)

const program = "example.com/etude/cmd/etude"

var targets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	version := flag.String("version", "", "name the release `V`, not what git describes")
	only := flag.String("only", strings.Join(targets, ","), "build only for `OS/ARCH,...`")
	out := flag.String("out", "", "write to `DIR`, not to the module's dist")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := release(*version, strings.Split(*only, ","), *out); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(2)
	}
}

func release(version string, chosen []string, out string) error {
	for _, target := range chosen {
		if !slices.Contains(targets, target) {
			return fmt.Errorf("unknown target %q; %s", target, text.Suggest(target, targets))
		}
	}
	root, err := output(nil, "go", "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return err
	}
	if version == "" {
		described, _ := output(nil, "git", "-C", root, "describe", "--tags", "--always", "--dirty") // there may be no git
		version = cmp.Or(described, "devel")
	}
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(version) {
		return fmt.Errorf("%q cannot name a release; give -version one such as v1.2.0", version)
	}
	out = cmp.Or(out, filepath.Join(root, "dist"))
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	stage, err := os.MkdirTemp("", "etude-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	overlay, err := drawAhead(context.Background(), root, stage)
	if err != nil {
		return err
	}
	var sums []byte
	for _, target := range chosen {
		name, archive, err := build(root, overlay, filepath.Join(stage, target), version, target)
		if err == nil {
			err = os.WriteFile(filepath.Join(out, name), archive, 0o644)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "etude_"+version+"_checksums.txt"), sums, 0o644)
}

// build returns the name and the content of one target's archive, whose files it
// gathers in stage.
func build(root, overlay, stage, version, target string) (string, []byte, error) {
	system, architecture, _ := strings.Cut(target, "/")
	// Static, and for every processor of the architecture, whatever the user has set.
	env := []string{"GOOS=" + system, "GOARCH=" + architecture, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0"}
	folder := strings.Join([]string{"etude", version, system, architecture}, "_")
	dir := filepath.Join(stage, folder)
	_, err := output(env, "go", "build", "-trimpath", "-overlay", overlay, "-ldflags=-s -w -X main.release="+version, "-o", dir+string(filepath.Separator), program)
	if err := cmp.Or(err, addManual(dir, root), addLicences(dir, env)); err != nil {
		return "", nil, err
	}
	if system == "windows" {
		archive, err := zipped(os.DirFS(stage))
		return folder + ".zip", archive, err
	}
	archive, err := tarred(os.DirFS(stage))
	return folder + ".tar.gz", archive, err
}

func addManual(dir, root string) error {
	return cmp.Or(copyMatches(dir, root, "*.md"), os.CopyFS(filepath.Join(dir, "docs"), os.DirFS(filepath.Join(root, "docs"))))
}

// addLicences copies those of Go and of the libraries in the program, whose
// terms ask for that.
func addLicences(dir string, env []string) error {
	goRoot, err := output(env, "go", "env", "GOROOT")
	if err != nil {
		return err
	}
	modules, err := output(env, "go", "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}", program)
	if err != nil {
		return err
	}
	for _, module := range slices.Compact(slices.Sorted(strings.SplitSeq("go "+goRoot+"\n"+modules, "\n"))) {
		path, source, _ := strings.Cut(module, " ")
		for _, pattern := range []string{"[Ll][Ii][Cc][Ee][Nn]*", "COPYING*", "NOTICE*"} {
			err = cmp.Or(err, copyMatches(filepath.Join(dir, "licences", path), source, pattern))
		}
	}
	return err
}

func copyMatches(to, from, pattern string) error {
	names, err := fs.Glob(os.DirFS(from), pattern)
	for _, name := range names {
		if content, unread := os.ReadFile(filepath.Join(from, name)); unread == nil { // else a folder
			err = cmp.Or(err, os.MkdirAll(to, 0o755), os.WriteFile(filepath.Join(to, name), content, 0o644))
		}
	}
	return err
}

func output(env []string, name string, args ...string) (string, error) {
	command := exec.Command(name, args...)
	command.Env = append(os.Environ(), env...)
	printed, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s %s: %s", name, args[0], failed.Stderr)
	}
	return strings.TrimSpace(string(printed)), err
}
