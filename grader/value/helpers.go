package value

import (
	"strings"
	"unicode/utf8"
)

// Subjects returns the functions that stand alone. A class is one whole, for which its constructor stands.
func (d *Declarations) Subjects() []*Signature {
	if d.Class != "" {
		return d.Functions[:1]
	}
	return d.Functions
}

// Generators returns what a generator's file declares. For a class that is one function,
// which returns nothing.
func (d *Declarations) Generators() *Declarations {
	if d.Class == "" {
		return d.helpers((*Signature).Generator)
	}
	generator := d.Functions[0].Generator()
	generator.Results = nil
	return generator.Declarations()
}

// Checkers returns what a checker's file may declare: one for each function, in their order.
func (d *Declarations) Checkers() *Declarations { return d.helpers((*Signature).Checker) }

// helpers names each after its function, where there are several.
func (d *Declarations) helpers(helper func(*Signature) *Signature) *Declarations {
	helpers := *d
	helpers.Functions, helpers.Class = nil, ""
	for _, f := range d.Functions {
		h := helper(f)
		if _, first := utf8.DecodeRuneInString(f.Name); len(d.Functions) > 1 && d.Python {
			h.Name += "_" + f.Name
		} else if len(d.Functions) > 1 {
			h.Name += strings.ToUpper(f.Name[:first]) + f.Name[first:]
		}
		helpers.Functions = append(helpers.Functions, h)
	}
	return &helpers
}
