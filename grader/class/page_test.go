package class_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/etude/grader/gradertest"
	"example.com/etude/grader/internal/browsertest"
)

type tab struct {
	*testing.T
	ctx context.Context
}

// browse opens a page from disk.
func browse(t *testing.T, path string) tab {
	b := tab{t, browsertest.Start(t)}
	b.do(chromedp.Navigate(browsertest.Address(path)))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// shows checks an element's visible text, with white space squeezed.
func (b tab) shows(selector string, wanted ...string) {
	b.Helper()
	holds(b, strings.Join(strings.Fields(gradertest.Must(chromedp.Run(b.ctx, chromedp.Text(chromedp.CSS(selector))))(b)), " "), wanted...)
}

func (b tab) count(selector string, want int) {
	b.Helper()
	if got := gradertest.Must(chromedp.Run(b.ctx, chromedp.Evaluate[int](fmt.Sprintf("document.querySelectorAll(%q).length", selector))))(b); got != want {
		b.Errorf("%d of %s, want %d", got, selector, want)
	}
}

func TestPageInChromium(t *testing.T) {
	gradertest.Need(t, "chromium")
	const markup = "</script><img src=x onerror=alert(1)><!--"
	class := map[string]string{
		"submission_metadata.yml": "a:\n  :submitters:\n  - :name: '" + markup + "'\n    :email: a@example.edu\n",
		"a/double.py":             double("print('" + markup + "'); return 0"),
		"b/double.py":             "\n" + double("return 2 *"),
		"c/double.py":             double("return n *"),
	}
	for n := range 250 { // more than fit on one page of the table
		class[fmt.Sprintf("s%03d/double.py", n)] = double([]string{"return 2 * n", "return 2 * n % 1000"}[n%5/4])
	}
	o := newOffice(t, class)
	o.etude(0, gradeAll+" --only double")
	b := browse(t, filepath.Join(o.dir, "out", "report.html"))

	b.shows("header", "Small <b>numbers</b>", "253 students")
	b.shows("#figures", "10 / 10 median", "200 full marks")
	b.shows("#distribution", "3 0 1 2 3 4 5 50 6 7 8 9 200 10")
	b.shows("#common", "50 students wrong double Fails large: a prime", "2 students build")
	b.shows("#tallies", "200 passed (79%)", "small: size 3 99%", "large: a prime 79%")
	b.count("tbody tr", 100)
	b.click("#later")
	b.shows("#count", "101–200 of 253 students")

	b.click("#common .mistake .link")
	b.shows("#count", "50 students")
	b.click("tbody .link")
	b.shows("dialog", "s004: 6 / 10", "return 2 * n % 1000", "large: a prime · wrong", "small: size 3 ✓")
	b.click("#next")
	b.shows("#who", "s009")
	b.click("#close")

	b.click("#tallies .rate:last-child .link")
	b.shows("#count", "51 students")
	b.click("#filter")
	b.click("th:nth-child(2) .link")
	b.shows("tbody tr:nth-child(4)", "s004 6")

	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "ONERROR"))
	b.count("tbody tr", 1)
	b.click("tbody .link")
	b.shows("#who", markup)
	b.shows("dialog .source", markup)
	b.shows("dialog .feedback", markup)
	b.count("img, [src], link, header b", 0)
}
