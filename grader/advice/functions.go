package advice

import (
	"example.com/etude/grader"
	"example.com/etude/grader/course"
	"example.com/etude/grader/internal/lists"
)

// Where an exercise has several functions, each is studied alone: on its own
// samples, and on its own part of the result.

// samplesOf returns the samples of one function, with the mistakes that show on them.
func samplesOf(all course.Samples, function int) (own course.Samples) {
	places := map[int]int{}
	for i, sample := range all.Inputs {
		if sample.Subject() == function {
			places[i], own.Inputs = len(own.Inputs), append(own.Inputs, sample)
		}
	}
	for _, mistake := range all.Mistakes {
		answers := map[int]string{}
		for i, answer := range mistake.Answers {
			if place, ok := places[i]; ok {
				answers[place] = answer
			}
		}
		own.Mistakes = append(own.Mistakes, course.Mistake{Advice: mistake.Advice, Answers: answers})
	}
	return own
}

// studies returns one for each function that has a fault or is slow.
func studies(g *grader.Grader, solution *grader.Solution, r grader.Result, samples course.Samples) (all []*study) {
	for function := range solution.Exercise.Subjects() {
		name, own := solution.Exercise.FunctionName(course.Call{Function: function}), r
		own.Cases = lists.Filter(r.Cases, func(c grader.CaseResult) bool { return c.Function == name })
		if needsAdvice(own) {
			all = append(all, &study{grader: g, function: function, result: own, samples: samplesOf(samples, function), solution: solution})
		}
	}
	return all
}

// introduce names the study's function in the advice that shows no call of it. That
// of a known mistake stays the author's alone.
func (st *study) introduce(found []grader.Advice) []grader.Advice {
	for i, advice := range found {
		if e := st.solution.Exercise; e.HasSeveralFunctions() && advice.Detail == nil && advice.Kind != grader.KnownMistake {
			found[i].Text = st.solution.Lang().Style.Function(e.Subjects()[st.function]) + ": " + advice.Text
		}
	}
	return found
}
