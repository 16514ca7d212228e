package picture

import (
	"fmt"
	"image"
	"io"
	"math"
	"strconv"

	"lifezoo/engine/census"
)

const (
	margin    = 16
	largeCell = 20   // pixels in a cell when there is room
	cosySide  = 240  // cells shrink so that a panel among others is about this wide
	stripSide = 1000 // panels wrap at this width
	maxSide   = 2000 // of a lone panel, beyond which cells share pixels
	filmSide  = 640  // the same in an animation

	cardSide   = 132
	cardHeight = cardSide + 50
	cardCell   = 14

	// SheetFrames is the greatest number of generations in an animated sheet.
	SheetFrames = 60
)

// MaxSheet is the greatest number of figures on one sheet.
func MaxSheet(format Format) int {
	if format == GIF {
		return 400
	}
	return 2500
}

// Write draws one figure: its phases side by side, or as a GIF one after another.
func Write(w io.Writer, format Format, f Figure) error {
	switch {
	case len(f.Phases) == 0:
		return WriteSheet(w, format, []Figure{f})
	case format == GIF:
		return f.film().write(w)
	}
	return f.strip().write(w, format)
}

// sized returns a panel with legible cells, as far as a side of limit pixels allows.
func (f Figure) sized(cosy, limit int, follow bool) panel {
	if p := f.panel(cosy, largeCell, follow); p.pixelsPerDot >= linedCell {
		return p
	}
	return f.panel(limit, linedCell, follow)
}

// header lays out the title and the notes above a picture of the given width.
func (f Figure) header(width int, note string) layout {
	type line struct {
		style       style
		text, whole string
		baseline    int
	}
	var lines []line
	size := image.Pt(width, margin)
	add := func(s style, whole string, n int) {
		for _, text := range s.fit(whole, max(width, stripSide/2), n) {
			size = image.Pt(max(size.X, s.width(text)), size.Y+s.size+6)
			lines = append(lines, line{s, text, whole, size.Y - 8})
		}
	}
	add(heading, f.Title, 1)
	add(small, f.Caption, 3)
	add(small, note, 1)
	return layout{size.Add(image.Pt(2*margin, 0)), func(c canvas) {
		for _, l := range lines {
			c.text(l.style, image.Pt(margin+wallWidth, l.baseline), l.text, l.whole)
		}
	}}
}

func (f Figure) strip() layout {
	f = f.first(MaxPanels)
	p := f.sized(2*cosySide, maxSide, false)
	if len(f.Phases) > 8 {
		p = f.sized(cosySide/2, stripSide, false)
	} else if len(f.Phases) > 1 {
		p = f.sized(cosySide, stripSide, false)
	}
	slot := p.size().Add(image.Pt(8, 24))
	slot.X = max(slot.X, small.width(strconv.Itoa(f.generation(len(f.Phases)-1)))+8)
	columns := max(1, min(len(f.Phases), 8, (stripSide+100)/slot.X))
	f = f.first(columns * max(1, 2*maxSide/slot.Y))
	head := f.header(columns*slot.X-8, f.abridged(p.cellsPerDot))
	size := head.size.Add(image.Pt(0, ceilDiv(len(f.Phases), columns)*slot.Y+margin/2))
	return layout{size, func(c canvas) {
		head.draw(c)
		for t := range f.Phases {
			at := image.Pt(margin+t%columns*slot.X, head.size.Y+t/columns*slot.Y)
			p.draw(c, at, t)
			if len(f.Phases) > 1 || f.First > 0 {
				number := strconv.Itoa(f.generation(t))
				c.text(small, at.Add(image.Pt(wallWidth, p.size().Y+12)), number, number)
			}
		}
	}}
}

func (f Figure) film() film {
	if f = f.first(MaxFrames); f.Period == 1 { // a spaceship that was followed would seem to stand still
		f = f.Flying()
	}
	p := f.sized(cosySide+80, filmSide, f.Period > 1)
	head := f.header(max(p.size().X, 100), f.abridged(p.cellsPerDot))
	at := image.Pt(margin, head.size.Y)
	under := at.Add(image.Pt(wallWidth, p.size().Y+12))
	return film{
		background: layout{image.Pt(head.size.X, under.Y+margin), head.draw},
		frames:     len(f.Phases),
		draw: func(c canvas, t int) {
			p.draw(c, at, t)
			if len(f.Phases) > 1 {
				text := "generation " + strconv.Itoa(f.generation(t))
				c.text(small, under, text, text)
			}
		},
	}
}

// WriteSheet draws up to MaxSheet figures as labelled cards. In a GIF they all
// run, for up to SheetFrames generations; otherwise each shows its first phase.
func WriteSheet(w io.Writer, format Format, figures []Figure) error {
	if n := len(figures); n == 0 || n > MaxSheet(format) {
		return fmt.Errorf("a %s sheet holds from 1 to %d objects, not %d", format, MaxSheet(format), n)
	}
	columns := min(len(figures), max(6, int(math.Sqrt(float64(len(figures))*1.3))))
	slot := image.Pt(cardSide+margin, cardHeight+margin/2)
	corner := func(i int) image.Point { return image.Pt(margin+i%columns*slot.X, margin+i/columns*slot.Y) }
	size := image.Pt(margin+columns*slot.X, margin+ceilDiv(len(figures), columns)*slot.Y)

	panels, frames := make([]panel, len(figures)), 1
	for i, f := range figures {
		if format != GIF {
			f = f.first(1)
		}
		panels[i] = f.panel(cardSide, cardCell, format == GIF)
		frames = min(SheetFrames, census.LCM(frames, max(1, f.Period)))
	}
	labels := func(c canvas) {
		for i, f := range figures {
			f.drawLabels(c, corner(i))
		}
	}
	cards := func(c canvas, t int) {
		for i, p := range panels {
			if len(p.Phases) > 0 {
				p.draw(c, corner(i).Add(image.Pt(0, cardSide-p.size().Y)), t%len(p.Phases))
			}
		}
	}
	if format == GIF {
		return film{layout{size, labels}, frames, cards}.write(w)
	}
	return layout{size, func(c canvas) { labels(c); cards(c, 0) }}.write(w, format)
}

func (f Figure) drawLabels(c canvas, corner image.Point) {
	at := corner.Add(image.Pt(wallWidth, cardSide))
	if len(f.Phases) == 0 {
		c.text(small, at.Sub(image.Pt(0, 8)), "(no picture)", "(no picture)")
	}
	titles := label.fit(f.Title, cardSide, 2)
	for _, text := range titles {
		at.Y += label.size + 1
		c.text(label, at, text, f.Title)
	}
	for _, text := range small.fit(f.Caption, cardSide, 3-len(titles)) {
		at.Y += small.size + 3
		c.text(small, at, text, f.Caption)
	}
}
