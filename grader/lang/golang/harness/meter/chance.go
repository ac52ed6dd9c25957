package meter

import "sync/atomic"

// next is SplitMix64, for which any number is a good seed.
func next(state *uint64) uint64 {
	z := atomic.AddUint64(state, 0x9e3779b97f4a7c15)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Mix returns a seed that depends on another and on a number.
func Mix(seed, n uint64) uint64 {
	seed ^= n
	return next(&seed)
}

// Random replaces the runtime's random numbers, which decide the order of maps
// and of select, and feed math/rand and hash/maphash.
func Random() uint64 { return next(&Now.Random) }

var startup uint64

// Startup replaces the random numbers that the runtime draws for itself, such as
// the keys of its hash function. It needs them before a seed can be read.
func Startup() uint64 { return next(&startup) }

// Seed replaces a seed that was taken from the clock.
func Seed[N integer](N) N { return N(Random()) }

// A Reader replaces that of crypto/rand.
type Reader struct{}

func (Reader) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(Random())
	}
	Add(len(p))
	return len(p), nil
}

var lastTicks, lastProgress int64

// Stalled reports whether nothing has been counted for a fifth of a second. Only
// then may the runtime switch goroutines by the clock, in case the one that runs
// is in a system call that waits for another.
func Stalled(nanoseconds int64) bool {
	if Now.Ticks != lastTicks || lastProgress == 0 {
		lastTicks, lastProgress = Now.Ticks, nanoseconds
	}
	return nanoseconds-lastProgress > 200e6
}
