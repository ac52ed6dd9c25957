package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/etude/grader/internal/archive"
	"example.com/etude/grader/text"
)

// schemes are git's own ways to fetch. Any other would start a helper program.
var schemes = []string{"https", "http", "ssh", "git", "file"}

// clone copies the newest commit of a repository into the cache. Without links, a
// repository cannot pass off one of the user's files as its own.
func clone(ctx context.Context, src string) (string, error) {
	return addCopy(func(dir string) (string, error) { return cloneInto(ctx, src, dir, false) })
}

// cloneInto writes the files of the newest commit into an empty folder, and returns the commit.
func cloneInto(ctx context.Context, src, dir string, withLinks bool) (string, error) {
	address, branch, shown := src, "", withoutPassword(src)
	if IsURL(src) {
		address, branch, _ = strings.Cut(src, "#")
	}
	scheme, _, hasScheme := strings.Cut(address, "://")
	switch {
	case strings.HasPrefix(address, "-") || hasScheme && !slices.Contains(schemes, scheme):
		return "", fmt.Errorf("%s is no git URL; one starts with https://, ssh://, git://, file:// or user@host", shown)
	case hasScheme && archive.IsZip(address):
		return "", fmt.Errorf("%s: etude fetches only git repositories; download the zip and give its path", shown)
	}
	args := []string{"clone", "--quiet", "--depth=1", "--no-local", fmt.Sprint("--config=core.symlinks=", withLinks), "--config=core.autocrlf=false"}
	if branch != "" {
		args = append(args, "--branch="+branch)
	}
	if _, err := git(ctx, append(args, "--", address, dir)...); err != nil {
		return "", cmp.Or(ctx.Err(), fmt.Errorf("fetching %s: %w", shown, err))
	}
	commit, err := git(ctx, "-C", dir, "rev-parse", "HEAD")
	if err != nil {
		return "", cmp.Or(ctx.Err(), fmt.Errorf("fetching %s: the repository has no commit on its default branch", shown))
	}
	return commit, os.RemoveAll(filepath.Join(dir, ".git"))
}

func git(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.WaitDelay = time.Second // ssh may outlive git and hold its output open
	// In a git hook, these name the user's own repository.
	command.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"}, name)
	})
	command.Env = append(command.Env, "GIT_ALLOW_PROTOCOL="+strings.Join(schemes, ":"))
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", errors.New(text.Clip(text.Decode(bytes.TrimSpace(exit.Stderr)), 1000))
	} else if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("git is not installed; get it from https://git-scm.com, or use a zip of the course")
	}
	return strings.TrimSpace(string(output)), err
}

// withoutPassword keeps secrets out of messages and of files that get committed.
// Over HTTP a token may also stand as the user's name.
func withoutPassword(src string) string {
	address, err := url.Parse(src)
	if err != nil || address.User == nil || !strings.HasPrefix(address.Scheme, "http") {
		return src
	}
	address.User = nil
	return address.String()
}
