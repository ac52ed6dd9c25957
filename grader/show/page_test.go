package show

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/internal/browsertest"
)

func click(selector string) chromedp.Action[chromedp.Void] {
	return chromedp.Click(chromedp.CSS(selector))
}

// TestPage plays each view in a browser. With -artifacts it keeps screenshots.
func TestPage(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	ctx, g := browsertest.Start(t), gradertest.BuiltIn(t)
	do := func(actions ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		if err := chromedp.Do(ctx, actions...); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(script, want string) {
		t.Helper()
		if got := gradertest.Must(chromedp.Run(ctx, chromedp.Evaluate[string]("String("+script+")")))(t); got != want {
			t.Errorf("%s is %q, want %q", script, got, want)
		}
	}
	count := func(selector string) string { return "document.querySelectorAll('" + selector + "').length" }
	open := func(replay *Replay) {
		t.Helper()
		file := filepath.Join(t.TempDir(), "replay.html")
		if err := os.WriteFile(file, []byte(gradertest.Must(replay.HTML())(t)), 0o600); err != nil {
			t.Fatal(err)
		}
		do(chromedp.Navigate(browsertest.Address(file)), click("#end"))
		expect(`performance.getEntriesByType("resource").length`, "0")
	}
	photograph := func(name string) {
		t.Helper()
		png := gradertest.Must(chromedp.Run(ctx, chromedp.CaptureScreenshot()))(t)
		if err := os.WriteFile(filepath.Join(t.ArtifactDir(), name+".png"), png, 0o600); err != nil {
			t.Fatal(err)
		}
	}

	open(ofReference(t, g, "sudoku4"))
	expect(`[...document.querySelectorAll("#picture [data-role]")].map(cell => cell.textContent).join("")`, "2134431234211243")
	do(click("#play"), chromedp.Poll[chromedp.Void](`$("seek").value >= 2 && $("seek").value < Number($("seek").max)`), click("#play"))
	expect(`$("play").textContent`, "Play")
	do(chromedp.KeyEvent(kb.Home), click("#step"), click("#step"), click("#back"))
	expect(`$("say").textContent`, "writes 2 at [0, 0]")
	expect(count("#picture [data-role=filled]"), "1")
	expect(`document.querySelector("#source .focus").textContent.includes("= digit")`, "true")
	do(chromedp.KeyEvent("+"))
	expect(`$("speed").value`, "8")
	photograph("board")

	open(ofReference(t, g, "maze-shortest"))
	expect(count("#picture [data-role=path]"), "9")
	photograph("maze")

	const hostile = `</script><img src=x onerror="window.broken = true">`
	source := "package p\n\n// " + hostile + "\nfunc Fibonacci(n int) int {\n\tif n < 2 {\n\t\treturn n\n\t}\n\treturn Fibonacci(n-1) + Fibonacci(n-2)\n}\n"
	open(gradertest.Must(Record(t.Context(), g, gradertest.Submit(t, g, "fibonacci", "go", source), Options{Example: 1}))(t))
	expect(count("#tree div:not([hidden])"), "25")
	expect(count("#tree .repeated"), "18")
	expect(`$("source").children[2].textContent + document.images.length`, "// "+hostile+"0")
	photograph("calls")

	source = "package p\n\nfunc Fibonacci(n int) int {\n\tf := make([]int, n+2)\n\tf[1] = 1\n\tfor i := 2; i <= n; i++ {\n\t\tf[i] = f[i-1] + f[i-2]\n\t}\n" +
		"\treturn f[n] // " + strings.Repeat("a long line ", 30) + "\n}\n"
	open(gradertest.Must(Record(t.Context(), g, gradertest.Submit(t, g, "fibonacci", "go", source), Options{Example: 1}))(t))
	texts := func(selector string) string {
		return "[...document.querySelectorAll('" + selector + "')].map(item => item.textContent.trim())"
	}
	expect(texts("#tables td"), "0,1,1,2,3,5,8,0")
	do(chromedp.KeyEvent(kb.Home), chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 7)))
	expect(texts("#source .focus"), "f[i] = f[i-1] + f[i-2]")
	expect(texts("#variables span"), "n = 6,i = 3")
	expect(texts("#tables [data-mark=read]")+" + ';' + "+texts("#tables [data-mark=written]"), "1,1;2")
	photograph("table")
	do(chromedp.Focus(chromedp.CSS("#source")), chromedp.KeyEvent(kb.ArrowRight), chromedp.Poll[chromedp.Void](`$("source").scrollLeft > 0`))
	expect(`$("seek").value`, "7")

	gradertest.NeedLanguage(t, "python")
	source = "import functools\n\n@functools.cache\ndef fibonacci(n):\n    if n < 2:\n        return n\n    return fibonacci(n - 1) + fibonacci(n - 2)\n"
	open(gradertest.Must(Record(t.Context(), g, gradertest.Submit(t, g, "fibonacci", "python", source), Options{Example: 1}))(t))
	do(click("#back"), click("#back"))
	expect(count("#tree .remembered"), "4")
	expect(texts("#tables [data-mark=remembered]"), "3")
	expect(`$("legend").textContent.includes("remembered looked up")`, "true")
	photograph("cache")
}
