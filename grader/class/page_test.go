package class_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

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

// eventually waits for an expression to come true, as after a step through the history.
func (b tab) eventually(expression string) {
	b.Helper()
	for range 200 {
		if holds, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")); holds {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	b.Fatalf("never true: %s", expression)
}

func (b tab) run(statement string) {
	b.Helper()
	gradertest.Must(chromedp.Run(b.ctx, chromedp.Evaluate[bool](statement+"; true")))(b)
}

func (b tab) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// lists waits for the table to have just these students.
func (b tab) lists(names ...string) {
	b.Helper()
	b.eventually(fmt.Sprintf(`[...document.querySelectorAll("tbody .link")].map(e => e.textContent).join("|") === %q`, strings.Join(names, "|")))
}

func (b tab) search(words string) {
	b.Helper()
	b.run(`byId("search").select()`)
	b.press(words)
}

func (b tab) focuses(selector string) {
	b.Helper()
	b.eventually(fmt.Sprintf("document.activeElement.matches(%q)", selector))
}

func TestPageInChromium(t *testing.T) {
	gradertest.Long(t)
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
	b.shows("#common", "50 students wrong double Returns 838 on some inputs, such as double(7919)", "2 students build")
	b.shows("#tallies", "200 passed (79%)", "small: size 3 99%", "large: a prime 79%")
	b.count("tbody tr", 100)
	b.click("#later")
	b.shows("#count", "101–200 of 253 students")

	b.click("#common .mistake .link")
	b.shows("#count", "50 students")
	b.shows("#about", "The shortest is by s004", "return 2 * n % 1000", "got 838 want 15838")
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

// longDouble is long enough for it to mean something that another is like it.
const longDouble = `def double(n):
    digits, carry = [], 0
    for digit in reversed(str(n)):
        carry, rest = divmod(int(digit) * 2 + carry, 10)
        digits.append(rest)
    if carry > 0:
        digits.append(carry)
    total = 0
    for place, digit in enumerate(digits):
        total = total + digit * 10 ** place
    assert total % 2 == 0 and total >= n
    return total
`

func TestPageKeepsAndFindsItsView(t *testing.T) {
	gradertest.Long(t)
	gradertest.Need(t, "chromium")
	const oneil, soren, lukasz, emile, mueller = "Pat O'Neil", "Søren Dahl", "Łukasz Nowak", "Émile Roux", "Jo Müller"
	wide := "return n // 0  # " + strings.Repeat("a long line ", 20)
	o := newOffice(t, map[string]string{
		oneil + "/double.py": double(wide), oneil + "/half.py": half("return n // 2"),
		soren + "/double.py": double("return 2 * m"), soren + "/half.py": half("return n //"),
		lukasz + "/double.py": longDouble, lukasz + "/half.py": half("return n // 2"),
		emile + "/double.py":     "# Mine\n" + strings.NewReplacer("digit", "d", "    ", "\t", " = ", "=").Replace(longDouble),
		mueller + "/a/double.py": double("return n + n"), mueller + "/b/double.py": double("return n * 2"), mueller + "/half.py": half("return n // 2"),
	})
	write(t, o.dir, map[string]string{"out/adjustments.csv": "student,exercise,score,add,comment\n" + oneil + ",double,4,,<b>Close</b>\n" + oneil + ",,,-10%,Late\n"})
	o.etude(0, gradeAll)
	b := browse(t, filepath.Join(o.dir, "out", "report.html"))
	b.shows("#common", "1 student crash double ZeroDivisionError on every input tried", "1 student crash double NameError on every input tried: name 'm' is not defined")
	b.shows("#alike", "2 students double "+emile+" · "+lukasz)

	b.click("#figures .adjusted")
	b.shows("tbody", oneil+" 8.1 etude: 5 4 crash etude: 0 5 adjusted")
	b.click("tbody .link")
	b.shows("dialog", "8.1 / 15 (etude: 5)", "set to 4 double <b>Close</b>", "-10% total Late", "4 / 10 (etude: 0)")
	b.click("#close")
	b.click("#filter")

	for words, name := range map[string]string{"oneil": oneil, "O’Neil": oneil, "soren": soren, "lukasz": lukasz, "Roux, Emile": emile, "mueller": mueller, "muller": mueller} {
		b.search(words)
		b.lists(name)
	}

	// A filter by keyboard, and a search for somebody outside it.
	b.run(`document.querySelector("#legend .build").focus()`)
	b.press(kb.Enter)
	b.lists(soren)
	b.focuses("tbody .link")
	b.shows("tbody", "0 crash 0 build")
	b.search("lukasz")
	b.lists()
	b.shows("#outside", "1 more match outside the filter")
	b.click("#outside")
	b.lists(lukasz)
	b.run("history.back()")
	b.lists()
	b.run("history.back()")
	b.lists(soren)

	// Who lacks one exercise.
	b.run(`byId("show").focus()`)
	b.press("Not h")
	b.lists(emile, mueller)
	b.run(`byId("in").focus()`)
	b.press("in d")
	b.lists(mueller)

	b.run(`byId("search").focus()`)
	b.press(kb.Enter)
	b.do(chromedp.Reload())
	b.shows("dialog", mueller, "a/double.py (not graded)", "return n + n", "b/double.py (not graded)", "return n * 2")
	b.run("history.back()")
	b.eventually(`!byId("student").open`)
	b.lists(mueller)
	b.shows("#filter", "double: Not handed in")
	b.run("history.forward()")
	b.eventually(`byId("student").open`)
	b.press(kb.Escape)
	b.focuses("tbody .link")
	b.do(chromedp.Reload())
	b.lists(mueller)
	b.count("dialog[open]", 0)

	// Nothing is cut off or covered, on a laptop or a phone.
	b.click("#common .link")
	b.run(`go({show: "", student: ` + strconv.Quote(oneil) + `})`)
	for _, width := range []int64{1280, 375} {
		b.do(chromedp.EmulateViewport(width, 700))
		b.eventually(fmt.Sprint("innerWidth === ", width))
		b.eventually(`[document.documentElement, byId("works"), ...document.querySelectorAll("dialog pre")].every(e => e.scrollWidth <= e.clientWidth)`)
		b.eventually(`document.querySelector("dialog summary").getBoundingClientRect().top >= byId("close").getBoundingClientRect().bottom`)
		b.eventually(`document.querySelector("summary .end").checkVisibility()`)
	}
}
