package java

import (
	"slices"

	"example.com/etude/grader/lang/java/classfile"
)

// This file tells the sizes of arrays that cannot grow with the input. javac folds only what is final.

// mostLookups bounds how many variables are followed from one size.
const mostLookups = 4

// areConstant reports whether the values that lie on the stack before the n-th instruction are constants,
// or are worked out from constants and from variables that are given one and never change.
func (s *solution) areConstant(m method, n, values, lookups int) bool {
	for code := m.Code.Instructions; values > 0; {
		if n--; n < 0 || lookups > mostLookups {
			return false
		}
		switch i := code[n]; {
		case i.IsArithmetic():
			values += 2
		case i.IsConstant(), s.isConstantLocal(m, i, lookups):
		case i.Op() == classfile.GetStatic && s.isConstantField(m.class.MemberAt(i.Constant()), lookups):
		case i.Op() == classfile.GetField && s.isConstantField(m.class.MemberAt(i.Constant()), lookups):
			n-- // its object
		default:
			return false
		}
		values--
	}
	return true
}

func (s *solution) isConstantLocal(m method, i *classfile.Instruction, lookups int) bool {
	slot, changes := i.IntLocal()
	v := slices.IndexFunc(m.Code.Variables, func(v classfile.Variable) bool { return v.Slot == slot && v.From <= i.Offset && i.Offset < v.To })
	if changes || v < 0 {
		return false
	}
	// A variable's range starts just after its first assignment.
	variable, isConstant := m.Code.Variables[v], false
	for n, other := range m.Code.Instructions {
		if changed, changes := other.IntLocal(); !changes || changed != slot || other.Offset >= variable.To {
			continue
		} else if other.Offset >= variable.From {
			return false
		}
		isConstant = s.areConstant(m, n, 1, lookups+1)
	}
	return isConstant
}

// An assignment is an instruction of a method, by its place.
type assignment struct {
	method
	n int
}

func (s *solution) isConstantField(field classfile.Member, lookups int) bool {
	if s.assignments == nil {
		s.assignments = map[classfile.Member][]assignment{}
		for m := range s.methods() {
			for n, i := range m.Code.Instructions {
				if i.Op() == classfile.PutStatic || i.Op() == classfile.PutField {
					assigned := m.class.MemberAt(i.Constant())
					s.assignments[assigned] = append(s.assignments[assigned], assignment{m, n})
				}
			}
		}
	}
	all := s.assignments[field]
	return len(all) == 1 && s.areConstant(all[0].method, all[0].n, 1, lookups+1)
}
