package picture

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"lifezoo/engine/pattern"
)

// Screen is the room that a drawing may take, in characters.
type Screen struct {
	Width, Height int
	Colour        bool
}

// glyphs is a way to draw a block of dots as text.
type glyphs struct {
	across, down int // dots in a block
	columns      int // characters in a block
	draw         func(d dots, x, y int, colour bool) string
}

var (
	fullBlocks = glyphs{1, 1, 2, drawFullBlock}
	halfBlocks = glyphs{1, 2, 1, drawHalfBlocks}
	braille    = glyphs{2, 4, 1, drawBraille}

	// Colours of the 256-colour palette that read on both light and dark.
	terminalColours = map[ink]int{inkStator: 32, inkRotor: 208, inkLine: 244}
	brailleBits     = [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}
)

const (
	blankBraille = '\u2800'
	// Phases are drawn large only if they all fit in this many lines.
	screenful = 36
)

func paint(text string, code int, colour bool) string {
	if !colour {
		return text
	}
	return fmt.Sprintf("\x1b[38;5;%dm%s\x1b[0m", code, text)
}

func drawFullBlock(d dots, x, y int, colour bool) string {
	if i := d.at(x, y); i != inkPaper {
		return paint("██", terminalColours[i], colour)
	}
	return paint("· ", terminalColours[inkLine], colour)
}

func drawHalfBlocks(d dots, x, y int, colour bool) string {
	switch upper, lower := d.at(x, y), d.at(x, y+1); {
	case upper == inkPaper && lower == inkPaper:
		return " "
	case lower == inkPaper:
		return paint("▀", terminalColours[upper], colour)
	case upper == inkPaper:
		return paint("▄", terminalColours[lower], colour)
	case upper != lower && colour:
		return fmt.Sprintf("\x1b[48;5;%dm", terminalColours[lower]) + paint("▀", terminalColours[upper], true)
	default:
		return paint("█", terminalColours[upper], colour)
	}
}

func drawBraille(d dots, x, y int, colour bool) string {
	char, strongest := blankBraille, inkPaper
	for dy, row := range brailleBits {
		for dx, bit := range row {
			if i := d.at(x+dx, y+dy); i != inkPaper {
				char, strongest = char|bit, max(strongest, i)
			}
		}
	}
	if strongest == inkPaper {
		return " "
	}
	return paint(string(char), terminalColours[strongest], colour)
}

// lens is how a view becomes text.
type lens struct {
	glyphs
	view        pattern.Box
	edges       edges
	cellsPerDot int
}

func count(flags ...bool) (n int) {
	for _, set := range flags {
		if set {
			n++
		}
	}
	return n
}

func (l lens) width() int {
	return ceilDiv(l.view.Width(), l.cellsPerDot*l.across)*l.columns + count(l.edges.left, l.edges.right)
}

func (l lens) height() int {
	return ceilDiv(l.view.Height(), l.cellsPerDot*l.down) + count(l.edges.top, l.edges.bottom)
}

// gap is the space between phases: more if neither walls nor dots mark where each ends.
func (l lens) gap() int {
	if l.columns > 1 || l.edges.left && l.edges.right {
		return 2
	}
	return 5
}

// lens picks the first of the choices that fits, or else shrinks the view until braille does.
func (f Figure) lens(view pattern.Box, s Screen, choices ...glyphs) lens {
	l := lens{view: view, edges: f.edges(view), cellsPerDot: 1}
	for _, l.glyphs = range choices {
		if l.width() <= s.Width && l.height() <= s.Height {
			return l
		}
	}
	l.glyphs = braille
	columns := max(1, s.Width-count(l.edges.left, l.edges.right))
	rows := max(1, s.Height-count(l.edges.top, l.edges.bottom))
	l.cellsPerDot = max(ceilDiv(view.Width(), columns*l.across), ceilDiv(view.Height(), rows*l.down))
	return l
}

// lines draws p, every line l.width() characters wide. Walls are solid and a torus's edges dashed.
func (f Figure) lines(p pattern.Pattern, l lens, colour bool) []string {
	level, upright := "─", "│"
	if f.Grid.Wrap {
		level, upright = "╌", "╎"
	}
	between := func(left, middle, right string) string {
		return strings.Repeat(left, count(l.edges.left)) + middle + strings.Repeat(right, count(l.edges.right))
	}
	rail := strings.Repeat(level, l.width()-count(l.edges.left, l.edges.right))
	var lines []string
	if l.edges.top {
		lines = append(lines, between("┌", rail, "┐"))
	}
	d := f.dots(p, l.view, l.cellsPerDot)
	for y := 0; y < d.height; y += l.down {
		var line strings.Builder
		for x := 0; x < d.width; x += l.across {
			line.WriteString(l.draw(d, x, y, colour))
		}
		lines = append(lines, between(upright, line.String(), upright))
	}
	if l.edges.bottom {
		lines = append(lines, between("└", rail, "┘"))
	}
	return lines
}

// Thumbnail draws the first phase of f as small as is legible, for a cell of a
// table. It may return no lines.
func Thumbnail(f Figure, s Screen) []string {
	if len(f.Phases) == 0 {
		return nil
	}
	f = f.first(1)
	return f.lines(f.Phases[0], f.lens(f.view(0), s, halfBlocks), s.Colour)
}

// Frame draws one phase as large as fits, above its generation. All frames have one size.
func Frame(f Figure, t int, s Screen) []string {
	s.Height--
	l := f.lens(f.view(1), s, fullBlocks, halfBlocks)
	caption := "generation " + strconv.Itoa(f.generation(t))
	if note := f.abridged(l.cellsPerDot); note != "" {
		caption += " (" + note + ")"
	}
	return append(f.lines(f.Phases[t], l, s.Colour), caption)
}

// Text draws the phases of f side by side, wrapped to the width. It says so
// when it has to shrink them or leave some out. Each line ends in a newline.
func Text(f Figure, s Screen) string {
	if len(f.Phases) == 0 {
		return ""
	}
	f = f.first(MaxPanels)
	view := f.view(0)
	slot := func(l lens) int { return max(l.width(), len(strconv.Itoa(f.generation(len(f.Phases)-1)))) + l.gap() }
	perRow := func(l lens) int { return max(1, (s.Width+l.gap())/slot(l)) }
	l := f.lens(view, s, fullBlocks, halfBlocks)
	if ceilDiv(len(f.Phases), perRow(l))*(l.height()+2) > min(s.Height, screenful)+2 {
		l = f.lens(view, s, halfBlocks)
	}
	f = f.first(perRow(l) * max(1, (s.Height+1)/(l.height()+2)))

	var text strings.Builder
	for from := 0; from < len(f.Phases); from += perRow(l) {
		band := make([]string, 1+l.height())
		for i := from; i < min(from+perRow(l), len(f.Phases)); i++ {
			band[0] += pad(strconv.Itoa(f.generation(i)), slot(l))
			for y, line := range f.lines(f.Phases[i], l, s.Colour) {
				band[1+y] += line + strings.Repeat(" ", slot(l)-l.width())
			}
		}
		if len(f.Phases) == 1 {
			band = band[1:]
		}
		if from > 0 {
			text.WriteString("\n")
		}
		for _, line := range band {
			text.WriteString(strings.TrimRight(line, " ") + "\n")
		}
	}
	if note := f.abridged(l.cellsPerDot); note != "" {
		text.WriteString("(" + note + ")\n")
	}
	return text.String()
}

// abridged says what a drawing of all f.Phases leaves out.
func (f Figure) abridged(cellsPerDot int) string {
	var notes []string
	if len(f.Phases) < f.Period {
		notes = append(notes, fmt.Sprintf("%d of %d phases", len(f.Phases), f.Period))
	}
	if cellsPerDot > 1 {
		notes = append(notes, fmt.Sprintf("each dot is %[1]dx%[1]d cells", cellsPerDot))
	}
	return strings.Join(notes, "; ")
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-utf8.RuneCountInString(text)))
}
