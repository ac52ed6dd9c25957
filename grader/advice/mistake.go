package advice

import (
	"math"
	"slices"
	"strings"

	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/run"
	"example.com/etude/grader/text"
)

// match drops the known mistakes that went otherwise than the latest trial.
// Being out of steps says nothing of what the answer would have been.
func (st *study) match(trials []grader.Trial) {
	i := len(trials) - 1
	if len(st.matches) == 0 || trials[i].Verdict == grader.Slow {
		return
	}
	symptom := Symptom(st.solution.Exercise, trials[i])
	st.matches = slices.DeleteFunc(st.matches, func(mistake course.Mistake) bool {
		answer, tried := mistake.Answers[i]
		return tried && answer != symptom
	})
}

// sameMistake returns the advice of the one known attempt that fails in the same way, or "".
func (st *study) sameMistake() (advice string) {
	for _, mistake := range st.matches {
		if !st.isTelling(mistake) {
			continue
		}
		if advice != "" && advice != mistake.Advice { // the samples cannot tell the two apart
			return ""
		}
		advice = mistake.Advice
	}
	return advice
}

// knownMistake has the author's text alone, so that a class can be grouped by it.
func (st *study) knownMistake() []grader.Advice { return known("", st.sameMistake()) }

// isTelling reports whether a match is more than chance. Different wrong answers
// that all agree say much. One and the same, such as an error or a crash, says
// something only by the inputs on which it does and does not come.
func (st *study) isTelling(mistake course.Mistake) bool {
	passed, failed, symptoms := 0, 0, map[string]bool{}
	for i, trial := range st.trials {
		switch answer, tried := mistake.Answers[i]; {
		case !tried || trial.Verdict == grader.Slow:
		case answer == "":
			passed++
		default:
			failed++
			symptoms[answer] = true
		}
	}
	return len(symptoms) >= 3 || (len(symptoms) == 2 || failed >= 3) && passed >= 3
}

// sameSlowness returns the advice of the slow attempt whose steps are a steady multiple of the solution's, or "".
func (st *study) sameSlowness() (advice string) {
	least := 1.6
	for _, mistake := range st.samples.Mistakes {
		if spread := st.spread(mistake); spread < least {
			advice, least = mistake.Advice, spread
		}
	}
	return advice
}

// knownSlowness is cautious, as two methods can cost the same.
func (st *study) knownSlowness() []grader.Advice {
	return known("Its steps rise like those of a known slow solution, so this may apply. ", st.sameSlowness())
}

// spread returns how far the ratio of the solution's steps to an attempt's
// varies, or infinity unless both were seen to be slow on the same sample.
func (st *study) spread(mistake course.Mistake) float64 {
	const tooFew = 200 // below this, the cost of setting out hides that of the method
	low, high, compared, bothSlow := math.Inf(1), 0.0, 0, false
	for i, trial := range st.trials {
		steps, ok := recordedSteps(mistake.Answers[i])
		if !ok || max(steps, trial.Outcome.Steps) < tooFew {
			continue
		}
		if trial.Verdict != grader.Pass && trial.Verdict != grader.Slow {
			return math.Inf(1)
		}
		attempt := grader.Trial{Case: trial.Case, Outcome: run.Outcome{Steps: steps}}
		stopped := trial.Outcome.End == run.OutOfSteps || steps >= trial.Case.StepLimit
		bothSlow = bothSlow || IsWasteful(attempt) && IsWasteful(trial)
		if stopped && min(steps, trial.Outcome.Steps) > trial.Case.StepLimit/8 {
			continue // the true ratio is not known
		}
		ratio := float64(trial.Outcome.Steps) / float64(max(1, steps))
		low, high, compared = min(low, ratio), max(high, ratio), compared+1
	}
	if compared < 4 || !bothSlow {
		return math.Inf(1)
	}
	return high / low
}

func known(preface, advice string) []grader.Advice {
	if advice == "" {
		return nil
	}
	return []grader.Advice{{Kind: grader.KnownMistake, Text: text.Safe(strings.TrimSpace(preface + advice))}}
}
