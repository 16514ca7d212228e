package soup

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// stream is a SplitMix64 generator, for the soups that Catagolue has no convention for.
type stream uint64

func (s *stream) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// add returns the stream for a name that is one byte longer.
func (s stream) add(b byte) stream {
	s += stream(b)
	return stream(s.next())
}

func (s stream) absorb(name []byte) stream {
	for _, b := range name {
		s = s.add(b)
	}
	return s
}

const wholeShare = 1 << 32

func shareOf(density float64) uint64 { return uint64(math.Round(density * wholeShare)) }

// cells returns 64 cells, each alive with probability share/2³². Each binary
// digit of that, from the last 1 up, halves the odds so far and adds itself.
func (s *stream) cells(share uint64) (word uint64) {
	if share == wholeShare/2 {
		return s.next()
	}
	if share == wholeShare {
		return math.MaxUint64
	}
	for digit := bits.TrailingZeros64(share); digit < 32; digit++ {
		if random := s.next(); share>>digit&1 != 0 {
			word |= random
		} else {
			word &= random
		}
	}
	return word
}

// fill writes as many whole words of cells as fit.
func (s stream) fill(bytes []byte, density float64) {
	for share := shareOf(density); len(bytes) >= 8; bytes = bytes[8:] {
		binary.LittleEndian.PutUint64(bytes, s.cells(share))
	}
}
