package golang

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/etude/grader/lang"
)

// libraryNames has a line for each standard package: its path without a version, and the
// members of those that exercises use most. A member that starts with a dot is a method.
//
//go:embed names.txt
var libraryNames string

var rules = lang.Rules{Outline: outlineOf, Words: sync.OnceValue(words)}

var packageMembers = sync.OnceValue(func() map[string][]string {
	members := map[string][]string{}
	for line := range strings.Lines(libraryNames) {
		fields := strings.Fields(line)
		members[fields[0]] = fields[1:]
	}
	return members
})

// standIns are the packages whose functions do what other languages have built in, so
// that "max" means slices.Max too.
var standIns = strings.Fields("bytes maps math slices strings")

// alsoMeant has what a word covers beyond the things of that name.
var alsoMeant = map[string]string{
	"sort": "slices.Sort*", "sorted": "slices.Sorted*", "heapq": "container/heap", "re": "regexp", "random": "math/rand",
	"bisect": "sort.Search* sort.Find slices.BinarySearch*", "reversed": "slices.Backward slices.Reverse", "print": "fmt.Print*",
	"find": "strings.Index*", "replace": "strings.ReplaceAll", "split": "strings.Split* strings.Fields*", "strip": "strings.Trim*",
	"lower": "strings.ToLower", "upper": "strings.ToUpper", "startswith": "strings.HasPrefix", "endswith": "strings.HasSuffix",
}

func words() map[string][]string {
	words := map[string][]string{}
	add := func(word string, uses ...string) { words[word] = append(words[word], uses...) }
	for _, name := range strings.Fields("append cap clear close complex copy delete imag len make max min new panic print println real recover") {
		add(name, name)
	}
	for pkg, members := range packageMembers() {
		add(pkg, pkg+".*")
		if path.Base(pkg) != pkg {
			add(path.Base(pkg), pkg+".*")
		}
		for _, member := range members {
			if method, ok := strings.CutPrefix(member, "."); ok {
				add(method, member)
				continue
			}
			add(path.Base(pkg)+"."+member, pkg+"."+member)
			if slices.Contains(standIns, pkg) {
				add(strings.ToLower(strings.TrimSuffix(member, "Func")), pkg+"."+member)
			}
		}
	}
	for word, uses := range alsoMeant {
		add(word, strings.Fields(uses)...)
	}
	return words
}
