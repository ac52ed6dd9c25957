package tex

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func noFiles(string) string { return "" }

func TestConvert(t *testing.T) {
	for source, want := range map[string]string{
		`$1 \leq a_i\le 2\cdot10^{5}$`:                    "1 ≤ a_i ≤ 2 · 10⁵",
		`\(x_{i+1} = \frac{a+b}{2}\), $10^{-6}$`:          "x_(i+1) = (a+b)/2, 10⁻⁶",
		`$1\,000\,000$ or $2^{n-1}$, 5\% % a remark`:      "1 000 000 or 2^(n-1), 5%",
		"``\\texttt{a--b\\_*}'' --- {\\bf very} J\\\"org": "“`a--b_*`” — **very** Jörg",
		"\\problemname\n\\textbf{Note: }this":             "**Note:** this",
		`$a*b*c$`:                                         `a\*b\*c`,
		"\\begin{enumerate}\n  \\item a\n  \\item b\\begin{itemize}\\item c\\end{itemize}\n\\end{enumerate}": "1. a\n2. b\n\n   - c",
		`\begin{tabular}{|l|l|}\hline A & $|x|$ \\ \hline 1 & 2 \\ \hline\end{tabular}`:                      "| A | \\|x\\| |\n| --- | --- |\n| 1 | 2 |",
		"\\begin{verbatim}\n 50% \\x\n\n\n.\n\\end{verbatim}":                                                "```text\n 50% \\x\n\n\n.\n```",
		`\newcommand{\maxn}{100}\def\twice#1{#1#1}$n \le \maxn$ \twice{ab}`:                                  "n ≤ 100 abab",
		`\begin{Input}One line.\end{Input}\illustration{0.3}{cat.jpg}{A cat}`:                                "## Input\n\nOne line.\n\n![](cat.jpg)\n\nA cat",
	} {
		if got := Convert(source, noFiles); got.Markdown != want || len(got.Unknown) > 0 {
			t.Errorf("%s\n got %q, unknown %q\nwant %q", source, got.Markdown, got.Unknown, want)
		}
	}
}

func TestUnknownIsReported(t *testing.T) {
	if got := Convert(`\shout{hey} $\wobble$`, noFiles); !strings.HasPrefix(got.Markdown, "hey") || !slices.Equal(got.Unknown, []string{`\shout`, `\wobble`}) {
		t.Errorf("got %+v", got)
	}
}

func TestFormulasInMarkdown(t *testing.T) {
	if got, want := ConvertFormulas("$n \\le 5$, `$a_1$`, and $5 or $6"), "n ≤ 5, `$a_1$`, and $5 or $6"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Broken and circular TeX ends, and loses none of the text before it.
func TestAnyTeXEnds(t *testing.T) {
	pieces := strings.Fields(`{ } [ ] $ $$ \ \\ & ^ _ % é \a \def\a{\a\a} \def\a{{\a}} \input{x} \begin \begin{tabular} \begin{itemize} \item \end{itemize} \verb \frac \bf \" \texttt \ref`)
	rapid.Check(t, func(t *rapid.T) {
		source := "start " + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12).Draw(t, "pieces"), "")
		if got := Convert(source, func(string) string { return `\input{x}` }); !strings.HasPrefix(got.Markdown, "start") {
			t.Fatalf("got %q", got.Markdown)
		}
	})
}
