package harness

// This file reads and writes values in the encoding of package value. Nothing
// in it is inlined, since that would be compiled again on every save.

var (
	in    []byte // what is left of the request
	out   []byte // whole replies up to sent, then the one being made
	sent  int
	room  = 1 << 30 // bytes that a reply may have
	depth int
)

const maxDepth = 10_000

func take(n int) []byte {
	taken := in[:n]
	in = in[n:]
	return taken
}

func unsigned(size int) (n uint64) {
	for i, b := range take(size) {
		n |= uint64(b) << (8 * i)
	}
	return n
}

func length() int { return int(unsigned(4)) }

// Is reports whether the next value has the tag.
func Is(tag byte) bool { return in[0] == tag }

// Nothing skips the next value if that is nothing.
//
//go:noinline
func Nothing() bool { return Is('n') && take(1) != nil }

// Tuple skips the tag by which Python makes a tuple of the next list, if that is there.
//
//go:noinline
func Tuple() {
	if Is('u') {
		take(1)
	}
}

// Rune reads a string of one character.
//
//go:noinline
func Rune() rune { return []rune(String())[0] }

// Bool reads a bool.
//
//go:noinline
func Bool() bool { return take(1)[0] == 't' }

// Int reads an integer.
//
//go:noinline
func Int() int { return int(Int64()) }

// Int64 reads an integer or a seed.
//
//go:noinline
func Int64() int64 { take(1); return Number() }

// Number reads one item of a list of integers.
//
//go:noinline
func Number() int64 { return int64(unsigned(8)) }

// Uint64 reads an integer that may need all 64 bits.
//
//go:noinline
func Uint64() (n uint64) {
	if Is('i') {
		return uint64(Int64())
	}
	for _, digit := range String() {
		if digit > '9' {
			digit -= 'a' - '9' - 1
		}
		n = n<<4 | uint64(digit-'0')
	}
	return n
}

// Float64 reads a float.
//
//go:noinline
func Float64() float64 { return floatFromBits(uint64(Int64())) }

// String reads a string, or the digits of a big integer.
//
//go:noinline
func String() string { return string(take(Length())) }

// Length reads the start of a list or a map.
//
//go:noinline
func Length() int { take(1); return length() }

// Struct reads the start of a struct.
//
//go:noinline
func Struct() { _, _ = String(), length() }

// Ints reads the commonest list.
//
//go:noinline
func Ints() []int {
	items := make([]int, Length())
	for i := range items {
		items[i] = int(Number())
	}
	return items
}

func reserve(n int) {
	if len(out)-sent+n > room {
		quit('H')
	}
}

func putNumber(n uint64) {
	out = append(out, byte(n), byte(n>>8), byte(n>>16), byte(n>>24), byte(n>>32), byte(n>>40), byte(n>>48), byte(n>>56))
}

func putLength(n int) { out = append(out, byte(n), byte(n>>8), byte(n>>16), byte(n>>24)) }

// PutTag writes the start of a value.
//
//go:noinline
func PutTag(tag byte) { reserve(1); out = append(out, tag) }

// PutLength writes the start of a list, a map or a text.
//
//go:noinline
func PutLength(tag byte, n int) { reserve(n); PutTag(tag); putLength(n) }

// PutText writes a string or the digits of a big integer.
//
//go:noinline
func PutText(tag byte, s string) { PutLength(tag, len(s)); out = append(out, s...) }

// PutString writes a string.
//
//go:noinline
func PutString(s string) { PutText('s', s) }

// PutRune writes a character, or else the number that is none.
//
//go:noinline
func PutRune(r rune) {
	if s := string(r); []rune(s)[0] == r {
		PutString(s)
	} else {
		PutInt(int(r))
	}
}

// PutBool writes a bool.
//
//go:noinline
func PutBool(b bool) {
	if b {
		PutTag('t')
	} else {
		PutTag('f')
	}
}

// PutInt writes an integer.
//
//go:noinline
func PutInt(n int) { PutInt64(int64(n)) }

// PutInt64 writes an integer.
//
//go:noinline
func PutInt64(n int64) { PutTag('i'); putNumber(uint64(n)) }

// PutUint64 writes an integer that may need all 64 bits.
//
//go:noinline
func PutUint64(n uint64) {
	var digits [16]byte
	for i := range digits {
		digits[i] = "0123456789abcdef"[n>>(60-4*i)&15]
	}
	PutText('b', string(digits[:]))
}

// PutFloat64 writes a float.
//
//go:noinline
func PutFloat64(f float64) { PutTag('d'); putNumber(floatBits(f)) }

// PutInts writes the commonest list.
//
//go:noinline
func PutInts(items []int) {
	reserve(8 * len(items))
	PutLength('v', len(items))
	for _, item := range items {
		putNumber(uint64(item))
	}
}

// PutStruct writes the start of a struct. Only through structs can a value
// hold itself.
//
//go:noinline
func PutStruct(name string, fields int) {
	if depth++; depth > maxDepth {
		quit('Y')
	}
	PutText('r', name)
	putLength(fields)
}

// EndStruct follows a struct's last field.
func EndStruct() { depth-- }
