package catalog

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"strings"
	"time"
)

// Keys begin with one of these. Records under a capital are the catalogue;
// those under a small letter are worked out from them, by derive.
const (
	longestTable = "H" // census
	logTable     = "L" // run, part
	objectTable  = "O" // rule, 0, short code
	runTable     = "R" // run
	seedTable    = "S" // census, 0, seed

	indexTable = "i"  // order, shelf, rank, short code
	labelTable = "l"  // as objectTable
	soupTotals = "tc" // census
	runTotals  = "tr" // run
	shelfTotal = "ts" // shelf

	firstPrimary, firstDerived, pastDerived = "A", "a", "{"
)

func objectKey(rule, short string) string { return objectTable + rule + "\x00" + short }
func seedKey(census, seed string) string  { return seedTable + census + "\x00" + seed }

func (id RunID) key(table string) string {
	return table + string(binary.BigEndian.AppendUint64(nil, uint64(id)))
}

// maxKeyCode is the longest code that keys hold whole.
const maxKeyCode = 200

// shortCode is a code as it stands in keys. Its length leads, so that the common
// objects, which every commit touches, lie together in a few pages.
func shortCode(code string) string {
	length := appendRank(nil, uint64(len(code)))
	if len(code) > maxKeyCode {
		sum := sha256.Sum256([]byte(code))
		code = code[:32] + string(sum[:])
	}
	return string(length) + code
}

// splitRank parts text that begins with a rank.
func splitRank(text string) (n uint64, rest string) {
	size := min(int(text[0]), len(text)-1)
	for _, b := range []byte(text[1 : 1+size]) {
		n = n<<8 | uint64(b)
	}
	return n, text[1+size:]
}

// appendRank appends n so that bytes sort as numbers do: a length, then the digits in base 256.
func appendRank(buf []byte, n uint64) []byte {
	size := (bits.Len64(n) + 7) / 8
	buf = append(buf, byte(size))
	for size--; size >= 0; size-- {
		buf = append(buf, byte(n>>(8*size)))
	}
	return buf
}

// invert reverses the order of keys of which none is the start of another.
func invert(key []byte) {
	for i := range key {
		key[i] ^= 0xFF
	}
}

// instant is microseconds since 1970. 0 is never.
type instant uint64

func instantOf(t time.Time) instant { return instant(max(t.UnixMicro(), 1)) }

func (t instant) time() time.Time {
	if t == 0 {
		return time.Time{}
	}
	return time.UnixMicro(int64(t)).UTC()
}

func earliest(a, b instant) instant {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}

// encoder writes varints, and text after its length.
type encoder []byte

func (e *encoder) number(n uint64) { *e = binary.AppendUvarint(*e, n) }

func (e *encoder) text(text string) {
	e.number(uint64(len(text)))
	*e = append(*e, text...)
}

func encodeNumbers(numbers ...uint64) string {
	e := make(encoder, 0, 32)
	for _, n := range numbers {
		e.number(n)
	}
	return string(e)
}

// decoder reads what encoder wrote, and zeros once that has run out.
type decoder struct {
	rest  string
	short bool
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint([]byte(d.rest[:min(len(d.rest), binary.MaxVarintLen64)]))
	if size <= 0 {
		d.short = true
		return 0
	}
	d.rest = d.rest[size:]
	return n
}

// length reads the size of something whose every part takes at least a byte.
func (d *decoder) length() int {
	n := d.number()
	if n > uint64(len(d.rest)) {
		d.short = true
		return 0
	}
	return int(n)
}

func (d *decoder) text() (text string) {
	n := d.length()
	text, d.rest = d.rest[:n], d.rest[n:]
	return text
}

// ruleOf returns the rule in the name of a census or a rule.
func ruleOf(name string) string {
	if end := strings.IndexAny(name, ": "); end >= 0 {
		return name[:end]
	}
	return name
}
