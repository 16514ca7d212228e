package patfile

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"lifezoo/engine/pattern"
)

// lineWidth is the customary limit on a line of RLE.
const lineWidth = 70

var writers = map[Format]func(*writer, File){
	RLE: writeRLE, Plaintext: writePlaintext, Life105: writeLife105, Life106: writeLife106, Macrocell: writeMacrocell,
}

// Write writes f so that Read and Golly find its cells in the same place on
// its grid. The name and comments may hold any text, and stay comments. A
// pattern too spread out for plaintext gives ErrTooLarge before anything is written.
func Write(out io.Writer, format Format, f File) error {
	write, ok := writers[format]
	if !ok {
		return fmt.Errorf("unknown pattern format %q", format)
	}
	w := &writer{out: out}
	write(w, f)
	w.flush()
	return w.err
}

// RLE returns f as Write would write it in that format.
func (f File) RLE() string {
	var text strings.Builder
	_ = Write(&text, RLE, f) // neither RLE nor a Builder can fail
	return text.String()
}

// frame returns the box that is drawn: the whole of a bounded grid, which needs
// no position to land in the right place.
func frame(f File, cells pattern.Box) pattern.Box {
	if g := f.Universe.Grid; g.Bounded() {
		return g.Box()
	}
	return cells
}

// writer gathers lines, and passes them on in large pieces.
type writer struct {
	out  io.Writer
	text []byte
	err  error // the first
}

func (w *writer) printf(format string, args ...any) {
	w.text = fmt.Appendf(w.text, format, args...)
	w.spill()
}

func (w *writer) endLine() {
	w.text = append(w.text, '\n')
	w.spill()
}

func (w *writer) spill() {
	if len(w.text) >= 32<<10 {
		w.flush()
	}
}

func (w *writer) flush() {
	if w.err == nil {
		_, w.err = w.out.Write(w.text)
	}
	w.text = w.text[:0]
}

// comments writes the name and the comments, each line behind its mark.
func (w *writer) comments(f File, nameMark, mark string) {
	w.comment(f.Name, nameMark, mark)
	for _, comment := range f.Comments {
		w.comment(comment, mark, mark)
	}
}

// comment breaks text at its own line ends and at lineWidth. It drops control
// characters, since another reader or a terminal might act on them.
func (w *writer) comment(text, mark, laterMark string) {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", r) }) {
		rest := []rune(strings.TrimRight(strings.Map(printable, line), " "))
		for len(rest) > 0 {
			n := min(len(rest), lineWidth-len(mark))
			skip := 0
			for i := n; n < len(rest) && i > 0; i-- {
				if rest[i] == ' ' {
					n, skip = i, 1
					break
				}
			}
			w.printf("%s%s\n", mark, string(rest[:n]))
			rest, mark = rest[n+skip:], laterMark
		}
	}
}

func printable(r rune) rune {
	switch {
	case r == '\t':
		return ' '
	case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
		return -1
	}
	return r
}
