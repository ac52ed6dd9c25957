package advice

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"example.com/etude/grader"
	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// The steps of a recursion or a loop are its rounds times what each one takes. The hottest line is to
// blame only if the rounds are dear. This file tells when it is their number that is out of line.

// longList is the length from which a pass over a list is dear in itself.
const longList = 100

// tooMany reports whether so many rounds would be too slow even if each were cheap, and
// their number is further from the reference's than their cost is.
func (p profile) tooMany(rounds, reference int64) bool {
	const usualRound = 8 // steps
	times := float64(rounds) / float64(max(1, reference))
	return times >= 2.5 && times*usualRound >= float64(p.steps)/float64(rounds)
}

// hasLeapt reports whether the solution fell behind far faster, since half the size,
// than dearer rounds on a longer input could make it.
func (st *study) hasLeapt(trial grader.Trial) bool {
	behind := func(t grader.Trial) float64 { return float64(t.Outcome.Steps) / float64(max(1, t.Case.Steps)) }
	smaller := lists.Filter(st.generated, func(t grader.Trial) bool { return t.Outcome.Answered() && 2*t.Case.Size <= trial.Case.Size })
	if len(smaller) == 0 {
		return false
	}
	const compared = 4 // as one input may be kind
	before := slices.MaxFunc(smaller[max(0, len(smaller)-compared):], func(a, b grader.Trial) int { return cmp.Compare(behind(a), behind(b)) })
	longer := float64(len(trial.Case.Inputs())) / float64(max(1, len(last(smaller).Case.Inputs())))
	return behind(trial) > 4*min(3, max(1, longer))*behind(before)
}

// recursiveLine returns the line by which a recursion that takes most of the steps branches, or 0.
func (p profile) recursiveLine(source listing) int {
	return p.top(func(number int, l *lineCost) int64 {
		switch {
		case !l.nested || p.share(l.inclusive) < 50:
			return 0
		case returnPattern().MatchString(source.at(number)):
			return 1 + l.recursion
		}
		return 1 + l.recursion + p.steps
	})
}

// blameRecursion names the recursive line, if there are too many calls.
func (st *study) blameRecursion(trial grader.Trial, p profile, repeats bool) []grader.Advice {
	number, calls := p.recursiveLine(st.listing()), p.recursiveCalls()
	if number == 0 {
		return nil
	}
	_, hot, w := p.hottest()
	isCheap := w.kind == run.Calling || w.isTurn() && calls*6 > hot.steps
	if !repeats && !isCheap && (hot.sizes[w] >= longList || !p.tooMany(calls, trial.Case.Steps) && !st.hasLeapt(trial)) {
		return nil
	}
	return st.costly(fmt.Sprintf("The recursive calls on this line take %d%% of %s.", p.share(p.line(number).inclusive), st.during(trial)), number)
}

// blameLoop names a loop around the hottest line that turns too often, or the line that keeps it going.
func (st *study) blameLoop(trial grader.Trial, p profile) []grader.Advice {
	source := st.listing()
	number, hot, w := p.hottest()
	around := lists.Filter(source.loops(), func(l loop) bool { return p.share(p.within(l)) >= 70 })
	if len(around) == 0 || hot.sizes[w] >= longList {
		return nil
	}
	turns := func(l loop) int64 { return p.line(l.head).turns() }
	outermost := func(l loop) loop {
		return around[slices.IndexFunc(around, func(outer loop) bool { return outer.holds(l.head) })]
	}
	var busy loop
	for _, l := range around {
		if p.tooMany(turns(l), trial.Case.Steps) && (busy.head == 0 || turns(l) < turns(busy)) {
			busy = l
		}
	}
	takes := func(l loop) string { return fmt.Sprintf("takes %d%% of %s.", p.share(p.within(l)), st.during(trial)) }
	often := fmt.Sprintf(" It turns about %s times, where the reference needs %s in all.", text.Number(roughly(turns(busy))), text.Count(trial.Case.Steps, "step"))
	if adds := st.solution.Lang().Phrases.Adds; busy.head > 0 && adds != "" {
		if line, name := source.feeder(busy, outermost(busy), regexp.MustCompile(adds)); line > 0 {
			return st.costly(fmt.Sprintf("This line adds to `%s`, and the loop that works through it %s%s Is the same thing added again and again?", name, takes(busy), often), line)
		}
	}
	// A round of an outer loop can be too long for endless to watch.
	if i := slices.IndexFunc(around, source.isOpenEnded); i >= 0 && isRunaway(trial) && (w.isTurn() || hot.sizes[w] > 0) && st.hasLeapt(trial) && around[i] != busy {
		return st.costly("The loop on this line "+takes(around[i])+" Does each turn bring it nearer to its end?", around[i].head)
	}
	if busy.head == 0 || busy.head == number {
		return nil
	}
	return st.costly("The loop on this line "+takes(busy)+often, busy.head)
}

// roughly keeps two digits of an estimate.
func roughly(n int64) int64 {
	if n < 100 {
		return n
	}
	return 10 * roughly((n+5)/10)
}
