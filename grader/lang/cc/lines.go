package cc

import (
	"debug/dwarf"
	"debug/elf"
	"slices"

	"example.com/etude/grader/internal/lists"
	"example.com/etude/grader/lang"
)

// maxDebugData bounds the debugging data that is read, which a source can make as large as it likes.
const maxDebugData = 32 << 20

// locate turns the addresses of a crash, which stand in place of lines, into the lines of
// the source's own files. What it cannot read gives no place.
func locate(program string, files []lang.File, addresses []lang.Place) (places []lang.Place) {
	defer func() { _ = recover() }() // debug/elf and debug/dwarf may panic at data that a source has made up
	file, err := elf.Open(program)
	if err != nil {
		return nil
	}
	defer file.Close()
	if slices.ContainsFunc(file.Sections, func(s *elf.Section) bool { return s.Flags&elf.SHF_ALLOC == 0 && s.Size > maxDebugData }) {
		return nil
	}
	data, err := file.DWARF()
	if err != nil {
		return nil
	}
	known := map[int][]lang.Place{} // a deep recursion has the same few over and over
	for _, address := range lists.First(addresses, 64) {
		if _, ok := known[address.Line]; !ok {
			known[address.Line] = linesAt(data, uint64(address.Line))
		}
		for _, place := range known[address.Line] {
			if place.File = nameOf(place.File, files); place.File != "" && place.Line > 0 {
				places = append(places, place)
			}
		}
	}
	return slices.Compact(places)
}

// linesAt returns an address's line, and then those of the calls that were inlined around it.
func linesAt(data *dwarf.Data, address uint64) []lang.Place {
	entries := data.Reader()
	unit, err := entries.SeekPC(address)
	if err != nil {
		return nil
	}
	table, err := data.LineReader(unit)
	if err != nil || table == nil {
		return nil
	}
	// LineReader.SeekPC takes the table to be sorted, which it is only within a sequence.
	var innermost lang.Place
	for before, row := (dwarf.LineEntry{EndSequence: true}), (dwarf.LineEntry{}); table.Next(&row) == nil; before = row {
		if !before.EndSequence && before.File != nil && before.Address <= address && address < row.Address {
			innermost = lang.Place{File: before.File.Name, Line: before.Line}
		}
	}
	var places []lang.Place
	for entry, _ := entries.Next(); entry != nil && entry.Tag != dwarf.TagCompileUnit; entry, _ = entries.Next() {
		if entry.Tag != dwarf.TagInlinedSubroutine {
			continue
		}
		ranges, _ := data.Ranges(entry)
		index, _ := entry.Val(dwarf.AttrCallFile).(int64)
		line, _ := entry.Val(dwarf.AttrCallLine).(int64)
		if !slices.ContainsFunc(ranges, func(r [2]uint64) bool { return r[0] <= address && address < r[1] }) {
			entries.SkipChildren()
		} else if names := table.Files(); index >= 0 && index < int64(len(names)) && names[index] != nil {
			places = append(places, lang.Place{File: names[index].Name, Line: int(line)})
		}
	}
	places = append(places, innermost)
	slices.Reverse(places)
	return places
}
