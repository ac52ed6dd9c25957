package bench

import (
	_ "embed"
	"fmt"
	"net/url"
	"strings"

	"example.com/etude/grader/course"
	"example.com/etude/grader/lang/java"
	"example.com/etude/grader/value"
)

// javaPeer is a shell script that runs javac and java in each exercise's folder below its own.
const javaPeer = `for peer in $(find . -name Peer.java); do
	(cd "${peer%/*}" && javac -d classes *.java && java -Xss128m -cp classes Peer) || failed=1
done
exit ${failed:-0}`

//go:embed Peer.java
var peerSource string

// javaFiles keeps the cases in a file, as a method can hold only 64 KiB of literals. Peer.java describes it.
func javaFiles(e *course.Exercise, cases []course.Case) map[string]string {
	class := strings.TrimSuffix(e.Course.FileName(e.ID, "java"), ".java")
	var table strings.Builder
	for _, c := range cases {
		for _, call := range c.Calls {
			one := e.Of(call)
			f, want := one.Signature, "any"
			switch {
			case call.Want.Failed:
				want = "error"
			case one.Compare == course.Exact && f.HasResult():
				want = words(one.Decode(call.Want.Value).Value)
			case len(call.Want.Args) > 0:
				changed, _ := value.Decode(call.Want.Args[0], f.Params[0].Type) // etude has checked it
				want = words(changed)
			}
			if f.Class != "" {
				class = f.Class
			}
			fmt.Fprintf(&table, "%s\t%s\t%s\t%s\n", class, java.Language.Style.Function(f), words(e.Args(call)), want)
		}
	}
	return map[string]string{"Peer.java": peerSource, "cases.txt": table.String()}
}

// words writes a list as its length and its items, and a string after a quote.
func words(v any) string {
	switch v := v.(type) {
	case []any:
		parts := []string{fmt.Sprint(len(v))}
		for _, item := range v {
			parts = append(parts, words(item))
		}
		return strings.Join(parts, " ")
	case string:
		return "'" + url.QueryEscape(v)
	}
	return fmt.Sprint(v)
}
