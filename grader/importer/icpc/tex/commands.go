package tex

import "strings"

// styles set their argument between Markdown's marks, and switches the rest of their group.
var (
	styles = map[string]string{
		"textbf": "**", "textit": "*", "emph": "*", "textsl": "*", "underline": "*", "texttt": "`", "sout": "~~",
		"text": "", "textrm": "", "textsf": "", "textsc": "", "textnormal": "", "mbox": "", "fbox": "", "centerline": "",
		"uline": "*", "textup": "", "hbox": "", "num": "", "numprint": "",
	}
	switches = map[string]string{"bf": "**", "bfseries": "**", "it": "*", "em": "*", "itshape": "*", "tt": "`", "ttfamily": "`"}
)

// layout are the commands that only lay text out, with the number of arguments that go with them.
var layout = func() map[string]int {
	counts := map[string]int{}
	for count, names := range []string{
		"noindent indent centering hline toprule midrule bottomrule smallskip medskip bigskip newpage clearpage pagebreak hfill vfill " +
			"tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sc sf raggedright problemyamlname nextsample remainingsamples - / @ " +
			"linebreak nopagebreak footnotemark makebox framebox raggedleft normalfont rmfamily sffamily protect relax xspace",
		"vspace hspace cline color textcolor usepackage phantom enlargethispage captionsetup scalebox raisebox rotatebox parbox colorbox usetikzlibrary",
		"setlength addtolength setcounter multicolumn multirow resizebox rule",
		"definecolor",
	} {
		for name := range strings.FieldsSeq(names) {
			counts[name] = count
		}
	}
	return counts
}()

// wrappers are the environments that only lay text out, with the number of their arguments.
var wrappers = map[string]int{
	"center": 0, "flushleft": 0, "flushright": 0, "figure": 0, "table": 0, "samepage": 0, "alltt": 0, "small": 0,
	"minipage": 1, "subfigure": 1, "multicols": 1, "wrapfigure": 2,
}

// accents are combining characters.
var accents = map[string]string{
	"`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306", ".": "\u0307",
	`"`: "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "c": "\u0327", "k": "\u0328",
}

var formulaAccents = pairs("bar \u0304 overline \u0305 hat \u0302 widehat \u0302 tilde \u0303 dot \u0307 vec \u20d7 overrightarrow \u20d7")

var letters = pairs("th þ TH Þ dh ð DH Ð aa å AA Å o ø O Ø ae æ AE Æ oe œ ss ß l ł L Ł i ı")

var symbols = func() map[string]string {
	symbols := pairs(`
		le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠ lt < gt > approx ≈ equiv ≡ sim ~ ll ≪ gg ≫ mid | vert | lvert | rvert | | ‖
		times × cdot · div ÷ pm ± ast * star ⋆ circ ∘ bullet • oplus ⊕ otimes ⊗ land ∧ wedge ∧ lor ∨ vee ∨ neg ¬ lnot ¬
		in ∈ notin ∉ subset ⊂ subseteq ⊆ supseteq ⊇ cup ∪ cap ∩ setminus \ emptyset ∅ forall ∀ exists ∃ infty ∞ sum Σ prod Π int ∫
		to → rightarrow → leftarrow ← gets ← leftrightarrow ↔ Rightarrow ⇒ implies ⇒ Leftarrow ⇐ iff ⇔ Leftrightarrow ⇔ mapsto ↦ uparrow ↑ downarrow ↓
		lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ langle ⟨ rangle ⟩ lbrace { rbrace } ldots … dots … cdots … dotsc … vdots ⋮ ddots ⋱ textellipsis … colon :
		prime ′ degree ° textdegree ° angle ∠ triangle △ perp ⊥ parallel ∥ ell ℓ backslash \ textbackslash \ textasciitilde ~ textasciicircum ^
		textless < textgreater > textbar | textunderscore _ textquotesingle ' textendash – textemdash — copyright © euro € pounds £ LaTeX LaTeX TeX TeX
		varnothing ∅ nmid ∤ lVert ‖ rVert ‖ Vert ‖ dotsb … hdots … longrightarrow → Longrightarrow ⇒ supset ⊃ subsetneq ⊊ bigcup ⋃ bigcap ⋂ bigoplus ⨁ mp ∓
		simeq ≃ cong ≅ prec ≺ succ ≻ preceq ⪯ partial ∂ square □ checkmark ✓ dag † S § textquotedbl " textdollar $ textquoteleft ' textquoteright ' textvisiblespace ␣
		alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ
		phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω`)
	for _, space := range []string{",", ";", ":", " ", "\n", "quad", "qquad"} {
		symbols[space] = " "
	}
	symbols["!"] = ""
	return symbols
}()

// spaced are the symbols that a formula sets apart.
const spaced = "≤≥≠<>≈≡×·÷∈∉⊂⊆→←⇒⇔"

// In a formula, functions are written by their names, and silent commands leave only their arguments.
var (
	functions = strings.Fields("min max log ln lg exp sin cos tan arcsin arccos arctan gcd lcm lim det deg")
	silent    = strings.Fields("mathrm mathbf mathit mathtt mathsf mathcal mathbb boldsymbol operatorname displaystyle textstyle limits nonumber " +
		"underbrace overbrace boxed mathscr mathfrak bm middle big Big bigg Bigg bigl bigr Bigl Bigr")
)

func pairs(list string) map[string]string {
	words, paired := strings.Fields(list), map[string]string{}
	for i := 0; i < len(words); i += 2 {
		paired[words[i]] = words[i+1]
	}
	return paired
}
