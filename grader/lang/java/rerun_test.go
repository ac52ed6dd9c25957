package java_test

import (
	_ "embed"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
)

//go:embed testdata/reruns.txtar
var reruns string

func TestRerunningChangesNoResult(t *testing.T) {
	gradertest.Long(t)
	gradertest.Need(t, "javac")
	t.Parallel()
	g := gradertest.EchoCourse(t, "java", "Same.java",
		"public class Same { public static void main(String[] args) { System.out.println(new java.util.Scanner(System.in).next()); } }")
	for name, file := range gradertest.Files(reruns) {
		t.Run(name, func(t *testing.T) {
			head, body, _ := strings.Cut(string(file.Data), "\n")
			text := "import java.io.*; import java.util.*; import java.util.stream.*;\npublic class Same {\n" +
				"static int read() { return new Scanner(System.in).nextInt(); }\n" + body + "}\n"
			if got := gradertest.TryRerun(t, g, "java", text); got != head {
				t.Errorf("got %s, want %s", got, head)
			}
		})
	}
}
