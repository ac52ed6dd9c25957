package java

import (
	_ "embed"
	"strings"
	"sync"

	"example.com/etude/grader/lang"
)

// libraryNames has a line for each of the classes that exercises use most: its name and its methods.
//
//go:embed names.txt
var libraryNames string

// The outline comes with the build.
var rules = lang.Rules{Words: sync.OnceValue(words)}

// alsoMeant has what a word covers beyond the things of that name. Most are Python's or Go's words.
var alsoMeant = map[string]string{
	"sort": ".sorted .parallelSort", "sorted": ".sort .parallelSort", "heapq": "PriorityQueue", "container/heap": "PriorityQueue",
	"bisect": ".binarySearch", "math": "Math StrictMath", "reversed": ".reverse", "print": ".println .printf", "find": ".indexOf",
	"re": regularExpressions, "regexp": regularExpressions, "random": chance, "math/rand": chance, "index": ".indexOf",
	"count": "Collections.frequency", "lower": ".toLowerCase", "upper": ".toUpperCase", "strip": ".trim",
	"startswith": ".startsWith", "endswith": ".endsWith",
	"stream": "Stream IntStream LongStream DoubleStream",
}

const (
	regularExpressions = "Pattern Matcher String.matches String.replaceAll String.replaceFirst"
	chance             = "Random SplittableRandom ThreadLocalRandom Math.random Collections.shuffle"
)

// interfaces are those through which a class's methods are usually called.
var interfaces = map[string]string{"ArrayList": "List", "HashMap": "Map", "HashSet": "Set"}

func words() map[string][]string {
	words := map[string][]string{}
	for line := range strings.Lines(libraryNames) {
		fields := strings.Fields(line)
		class := fields[0]
		words[class] = []string{class}
		for _, member := range fields[1:] {
			words[member], words[class+"."+member] = []string{"." + member}, []string{class + "." + member}
		}
	}
	for class, through := range interfaces {
		for word := range words {
			if member, ok := strings.CutPrefix(word, through+"."); ok {
				words[word] = append(words[word], class+"."+member)
			}
		}
	}
	for word, uses := range alsoMeant {
		words[word] = append(words[word], strings.Fields(uses)...)
	}
	return words
}
