package run

import (
	"bufio"
	"cmp"
	"slices"

	"example.com/etude/grader/text"
	"example.com/etude/grader/value"
)

// The tags of the frames that may come before a call's answer.
const (
	partArgument = 'O' // an argument, as the call has left it
	partPrinted  = 'P' // a number: the length of standard output so far
	partRaised   = 'X' // a string: the class of the exception
	partRecorded = 'C' // a number and arguments: a call that a generator has made
	partChoice   = 'K' // a list of two integers: a Choice
)

// PromptAnswers is how many answers of a list a harness sends one by one. Later
// ones wait for each other, and are lost if the process is killed.
const PromptAnswers = 1000

// An Invocation is one call of a list.
type Invocation struct {
	Function int    // its place among the signature's declarations
	Input    []byte // the arguments, as encoded by package value
}

// An Answer is what one call of a list came back with. Nothing in it has been
// checked against the signature.
type Answer struct {
	Value  []byte
	Failed bool
	Text   string   // of the error
	Raised string   // the class of the exception, where the source names some
	Args   [][]byte // as the call has left them, if they are observed
	Output string   // what the call printed, if that is observed

	steps     int64 // of the list so far
	events    int   // of the trace so far
	printedTo int64
}

// At returns the outcome as it stood after one of its answers.
func (o Outcome) At(i int) Outcome {
	a := o.Answers[i]
	at := Outcome{End: Returned, Value: a.Value, Answers: o.Answers[:i+1], Shortage: o.Shortage, Steps: a.steps, CPU: o.CPU, Printed: o.Printed, Trace: o.Trace[:a.events]}
	if a.Failed {
		at.End, at.Text = Failed, a.Text
	}
	return at
}

// request returns the frame that asks for a call and those that follow it.
func (c Call) request() []byte {
	number := func(n int64) []byte { return value.Encode(n, value.Number) }
	parts := [][]byte{number(c.Steps), number(c.Result), number(int64(1 + len(c.Then))), number(int64(c.Function)), c.Input}
	for _, next := range c.Then {
		parts = append(parts, number(int64(next.Function)), next.Input)
	}
	return frame(parts...)
}

// A replyList is the replies to one request.
type replyList struct {
	reply             // the one that ended it
	answers  []Answer // before that one
	next     Answer   // the parts that have come since
	recorded []Invocation
	choices  []Choice
}

// readReplies reads replies until the last call is answered, or one is not.
func readReplies(channel *bufio.Reader, call Call, tracing bool) (l replyList) {
	const frameCost = 16
	room := call.Result + maxAside + 16*frameCost*int64(len(call.Then))
	for {
		before := l.steps
		l.reply = readReply(channel, call.Result, l.trace, tracing)
		l.steps = cmp.Or(l.steps, before)
		isAnswer := l.tag == replyAnswer || l.tag == replyError
		if l.tag == replyAnswer || isPart(l.tag) {
			room -= frameCost + int64(len(l.payload))
		}
		switch {
		case room < 0:
			l.tag = replyHuge
			return l
		case isPart(l.tag):
			if l.garbled = !l.addPart(); l.garbled {
				return l
			}
		case !isAnswer || len(l.answers) == len(call.Then) || call.Steps > 0 && l.steps > call.Steps:
			return l
		default:
			outcome, ok := l.outcome()
			if !ok {
				return l
			}
			outcome.Text = string([]byte(text.Clip(outcome.Text, value.Width))) // a copy, which frees the rest
			l.addAnswer(outcome)
		}
	}
}

func isPart(tag byte) bool {
	return tag == partArgument || tag == partPrinted || tag == partRaised || tag == partRecorded || tag == partChoice
}

func (l *replyList) addPart() bool {
	const numberSize = 9
	head := l.payload[:min(len(l.payload), numberSize)]
	decoded, _ := value.Decode(head, value.Number)
	number, ok := decoded.(int64)
	switch l.tag {
	case partArgument:
		l.next.Args, ok = append(l.next.Args, l.payload), true
	case partPrinted:
		l.next.printedTo = number
	case partRecorded:
		l.recorded = append(l.recorded, Invocation{int(number), l.payload[len(head):]})
	case partChoice:
		var choice Choice
		choice, ok = decodeChoice(l.payload)
		l.choices = append(l.choices, choice)
	case partRaised:
		decoded, _ = value.Decode(l.payload, value.Text)
		l.next.Raised, ok = decoded.(string)
	}
	return ok
}

func (l *replyList) addAnswer(o Outcome) {
	a := l.next
	a.Value, a.Failed, a.Text, a.steps, a.events = o.Value, o.End == Failed, o.Text, l.steps, len(l.trace)
	l.answers, l.next = append(l.answers, a), Answer{}
}

// shareOutput gives each answer its part of what the list printed. A call that printed
// past the limit has no answer. The rest is what a call without one printed.
func shareOutput(answers []Answer, output string, cut bool) (_ []Answer, rest string) {
	from, end := int64(0), int64(len(output))
	if i := slices.IndexFunc(answers, func(a Answer) bool { return a.printedTo > end }); cut && i >= 0 {
		answers = answers[:i]
	}
	for i, a := range answers {
		to := min(max(from, a.printedTo), end)
		answers[i].Output, from = output[from:to], to
	}
	return answers, output[from:]
}
