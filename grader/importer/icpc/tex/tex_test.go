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
		"\\begin{enumerate}\n  \\item a\n  \\item b\\begin{itemize}\\item c\\end{itemize}\n\\end{enumerate}":                  "1. a\n2. b\n\n   - c",
		`\begin{tabular}{|l|l|}\hline A & $|x|$ \\ \hline 1 & 2 \\ \hline\end{tabular}`:                                       "| A | \\|x\\| |\n| --- | --- |\n| 1 | 2 |",
		"\\begin{verbatim}\n 50% \\x\n\n\n.\n\\end{verbatim}":                                                                 "```text\n 50% \\x\n\n\n.\n```",
		`\newcommand{\maxn}{100}\def\twice#1{#1#1}$n \le \maxn$ \twice{ab}`:                                                   "n ≤ 100 abab",
		`\begin{Input}One line.\end{Input}\illustration{0.3}{cat.jpg}{A cat}`:                                                 "## Input\n\nOne line.\n\n![](cat.jpg)\n\nA cat",
		`$a_ix^2 + \frac12n$, the $i^\textrm{th}$ and 5\textsuperscript{th}, $\bar{a}$, $\overline{AB}$`:                      "a_i x² + 1/2 n, the i-th and 5-th, ā, overline(AB)",
		"\\verb+5%+ \\lstinline{a_b} `A'\\iffalse no\\fi\\vskip 3mm":                                                          "`5%` `a_b` 'A'",
		`\newcommand{\per}[2][1]{#1/#2}\newenvironment{aside}{(\small}{)}\per{4} \per[3]{4} \begin{aside}so\end{aside}`:       "1/4 3/4 (so)",
		`Figure~\ref{b}\begin{figure}\caption{A}\end{figure}\begin{figure}[h]\scalebox{2}{x}\caption{B}\label{b}\end{figure}`: "Figure 2\n\nFigure 1: A\n\nx\n\nFigure 2: B",
		`\[\begin{cases} 1 & a \\[2mm] 0 & b \end{cases}\]`:                                                                   "```text\n1 a\n0 b\n```",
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
	pieces := strings.Fields(`{ } [ ] $ $$ \ \\ & ^ _ % é \a \def\a{\a\a} \def\a{{\a}} \input{x} \begin \begin{tabular} \begin{itemize} \item \end{itemize} \verb \frac \bf \" \texttt \ref \caption \begin{figure} \iffalse \newenvironment{a}{\begin{a}}{} \begin{a}`)
	rapid.Check(t, func(t *rapid.T) {
		source := "start " + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12).Draw(t, "pieces"), "")
		if got := Convert(source, func(string) string { return `\input{x}` }); !strings.HasPrefix(got.Markdown, "start") {
			t.Fatalf("got %q", got.Markdown)
		}
	})
}
