package java

import (
	"slices"
	"strconv"
	"strings"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang/java/classfile"
	"example.com/etude/grader/text"
)

// instrument makes the classes count their steps, and take their chance from the seed.
func (s *solution) instrument() {
	for m := range s.methods() {
		if m.Flags&classfile.Synthetic == 0 || strings.HasPrefix(m.Name, "lambda$") {
			m.Code.Prologue = m.harness("Meter.call", "()V")
		}
		for _, i := range m.Code.Instructions {
			if lambda, ok := m.class.LambdaAt(i); ok && s.needsCode(lambda.Member) {
				m.class.Expand(i)
			}
		}
	}
	for m := range s.methods() {
		for _, head := range loopHeads(m.Code) {
			counter := "Meter.repeat"
			if forLoop().MatchString(s.line(m.class, head.Line)) {
				counter = "Meter.turn"
			}
			head.Before = m.harness(counter, "()V")
		}
		spare := m.Code.Locals
		for n, i := range m.Code.Instructions {
			if i.IsCall() {
				s.instrumentCall(m, n, spare)
			} else {
				s.chargeArray(m, n)
			}
		}
	}
}

var forLoop = text.Pattern(`\bfor\s*\(`)

// harness returns the code that calls a static method of the harness, such as Meter.call.
func (m method) harness(name, descriptor string) []byte {
	class, name, _ := strings.Cut(name, ".")
	return m.class.Call(classfile.InvokeStatic, classfile.Member{Owner: harnessPackage + class, Name: name, Descriptor: descriptor})
}

// loopHeads returns the instructions to which a jump leads back.
func loopHeads(code *classfile.Code) []*classfile.Instruction {
	isHead := map[int]bool{}
	for _, i := range code.Instructions {
		for _, target := range i.Targets {
			isHead[target] = isHead[target] || target <= i.Offset
		}
	}
	return lists.Filter(code.Instructions, func(i *classfile.Instruction) bool { return isHead[i.Offset] })
}

// chargeArray charges the n-th instruction, if it makes an array.
func (s *solution) chargeArray(m method, n int) {
	i, dimensions := m.Code.Instructions[n], 1
	if i.Op() == classfile.NewNestedArray {
		dimensions = int(i.Bytes[3])
	} else if i.Op() != classfile.NewArray && i.Op() != classfile.NewObjectArray {
		return
	}
	cost := "Costs.allocateTable"
	if !s.areConstant(m, n, dimensions, 0) {
		cost = "Costs.allocate"
	}
	i.After = append([]byte{classfile.Dup}, m.harness(cost, "("+classfile.Object+")V")...)
}

var (
	// Chance.java has a method of the same name and descriptor for each.
	chanceMethod = text.Pattern(`^java/(lang/((Strict)?Math\.random|System\.(nanoTime|currentTimeMillis))|util/(UUID\.randomUUID|` +
		`Collections\.shuffle\(Ljava/util/List;\)|concurrent/ThreadLocalRandom\.current|random/RandomGenerator\.getDefault))`)
	unseeded   = text.Pattern(`^java/util/(Splittable)?Random\.<init>\(\)`)
	streamType = text.Pattern(`\)(Ljava/util/stream/(Int|Long|Double)?Stream;)$`)
	// The size of such a view is found by going through it.
	rangeView = text.Pattern(`^(head|tail|sub)(Set|Map)$`)
)

func spell(m classfile.Member) string { return m.Owner + "." + m.Name + m.Descriptor }

// needsCode reports whether a call of a method has anything inserted.
func (s *solution) needsCode(m classfile.Member) bool {
	owner, m := s.resolve(m)
	return owner == nil && (isRefused(m) || chargesFor(m) != nil || streamType().MatchString(m.Descriptor) || chanceMethod().MatchString(spell(m)) || unseeded().MatchString(spell(m)))
}

// instrumentCall sees to the n-th instruction, if it calls the library. The slots from spare on are free.
func (s *solution) instrumentCall(m method, n, spare int) {
	i := m.Code.Instructions[n]
	owner, called := s.resolve(m.class.MemberAt(i.Constant()))
	if owner != nil {
		return
	}
	charges := chargesFor(called)
	if before := m.Code.Instructions[max(0, n-1)]; spell(called) == called.Owner+".size()I" && before.IsCall() && rangeView().MatchString(m.class.MemberAt(before.Constant()).Name) {
		charges = []charge{{"visit", []string{resultOperand}}}
	}
	m.charge(i, called, charges, spare)
	stream := streamType().FindStringSubmatch(called.Descriptor)
	switch {
	case isRefused(called): // only once it is reached, since a main that is never run may have anything
		name := strings.TrimSuffix(simpleName(called.Owner)+"."+called.Name, ".<init>")
		i.Before = slices.Concat(i.Before, m.class.Text(name), m.harness("Faults.refuse", "(Ljava/lang/String;)V"))
	case chanceMethod().MatchString(spell(called)):
		i.Bytes = m.harness("Chance."+called.Name, called.Descriptor)
	case unseeded().MatchString(spell(called)):
		called.Descriptor = "(J)V"
		i.Before, i.Bytes = append(i.Before, m.harness("Chance.seed", "()J")...), m.class.Call(classfile.InvokeSpecial, called)
	case stream != nil && called.Name != "parallel" && called.Name != "sequential": // those return the stage that they are given
		sorts := 0
		if called.Name == "sorted" {
			sorts = 1
		}
		i.After = slices.Concat(i.After, m.class.Int(sorts), m.harness("Streams.count", "("+stream[1]+"Z)"+stream[1]))
	}
}

// An operand is a value of a call that has been put into a slot.
type operand struct {
	descriptor string
	slot       int
}

// keepOperands has a call's receiver, arguments and result copied into the slots from spare on,
// and returns them by the names that a charge has for them.
func (m method) keepOperands(i *classfile.Instruction, called classfile.Member, spare int) map[string]operand {
	operands := map[string]operand{}
	take := func(name, t string) int {
		operands[name] = operand{t, spare}
		spare += classfile.Size(t)
		m.Code.Locals = max(m.Code.Locals, spare)
		return operands[name].slot
	}
	params, result := classfile.Types(called.Descriptor)
	var restore []byte
	for n, t := range slices.Backward(params) {
		slot := take(strconv.Itoa(n), t)
		i.Before, restore = append(i.Before, classfile.Store(t, slot)...), append(classfile.Load(t, slot), restore...)
	}
	// The receiver stays where it is, so that an exception can still name the variable that was null.
	if i.Op() != classfile.InvokeStatic {
		i.Before = slices.Concat(i.Before, []byte{classfile.Dup}, classfile.Store(classfile.Object, take(receiverOperand, classfile.Object)))
	}
	if i.Before = append(i.Before, restore...); result != "V" {
		i.After = slices.Concat(classfile.Copy(result), classfile.Store(result, take(resultOperand, result)), i.After)
	}
	return operands
}

// charge inserts a call's charges: before it, unless they need its result.
func (m method) charge(i *classfile.Instruction, called classfile.Member, charges []charge, spare int) {
	if charges == nil {
		return
	}
	operands := m.keepOperands(i, called, spare)
	for _, c := range charges {
		var code []byte
		descriptor := ""
		for _, name := range c.operands {
			switch o := operands[name]; {
			case o.descriptor == "I":
				code, descriptor = append(append(code, classfile.Load("I", o.slot)...), classfile.IntToLong), descriptor+"J"
			case len(o.descriptor) > 1:
				code, descriptor = append(code, classfile.Load(o.descriptor, o.slot)...), descriptor+classfile.Object
			default: // a rule can match a method that it was not written for
				code, descriptor = append(code, classfile.Null), descriptor+classfile.Object
			}
		}
		if code = append(code, m.harness("Costs."+c.method, "("+descriptor+")V")...); slices.Contains(c.operands, resultOperand) {
			i.After = append(i.After, code...)
		} else {
			i.Before = append(i.Before, code...)
		}
	}
}
