package picture

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	plotfont "gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// Format is a kind of image file.
type Format string

// The formats, named as their files end.
const (
	PNG Format = "png"
	SVG Format = "svg"
	GIF Format = "gif"
)

// ink is an index into the palette. Where live cells share a dot, the higher wins.
type ink uint8

const (
	inkPaper ink = iota
	inkPanel
	inkLine
	inkStator
	inkRotor
	inkText
	inkFaint
	inkClear // in a GIF: as in the frame before
)

// Stator and rotor differ in lightness too, for print and for the colour-blind.
// The greys smooth the edges of letters, and make the length a power of two, as in a GIF.
var palette = color.Palette{
	inkPaper: rgb(0xffffff), inkPanel: rgb(0xf4f2ec), inkLine: rgb(0xdfdcd2),
	inkStator: rgb(0x1f4e79), inkRotor: rgb(0xee7b22),
	inkText: rgb(0x222222), inkFaint: rgb(0x666666), inkClear: color.RGBA{},
	rgb(0x393939), rgb(0x505050), rgb(0x7c7c7c), rgb(0x929292),
	rgb(0xa8a8a8), rgb(0xbebebe), rgb(0xd4d4d4), rgb(0xeaeaea),
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

const svgMark = "<!-- Drawn by lifezoo -->"

// Drew reports whether a file that begins with head is a pattern drawn by this
// package. A PNG or a GIF is known by its palette.
func Drew(head []byte) bool {
	var colours []byte
	for _, c := range palette[:inkClear] {
		r, g, b, _ := c.RGBA()
		colours = append(colours, byte(r), byte(g), byte(b))
	}
	return bytes.Contains(head, colours) || bytes.Contains(head, []byte(svgMark))
}

func (i ink) css() string {
	r, g, b, _ := palette[i].RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

// style is a kind of lettering.
type style struct {
	size int // in pixels
	ink  ink
}

var (
	heading = style{18, inkText}
	label   = style{14, inkText}
	small   = style{11, inkFaint}

	sans = plotfont.Font{Typeface: "Liberation", Variant: "Sans"}
)

// face borrows the font that the plots carry anyway.
func (s style) face() plotfont.Face { return plotfont.DefaultCache.Lookup(sans, vg.Length(s.size)) }

func (s style) width(text string) int {
	face := s.face()
	return int(face.Width(text)) + 1
}

// fit splits text into at most n lines of the given width, and marks a cut with an ellipsis.
func (s style) fit(text string, width, n int) []string {
	var lines []string
	for rest := []rune(text); len(rest) > 0 && len(lines) < n; {
		end := min(len(rest), width/(s.size/4))
		for end > 1 && s.width(string(rest[:end])) > width {
			end = min(end-1, end*width/s.width(string(rest[:end]))+1)
		}
		line := string(rest[:end])
		if space := strings.LastIndexByte(line, ' '); end < len(rest) && len(lines) == n-1 {
			line = string(rest[:max(0, end-2)]) + "…"
		} else if end < len(rest) && space > len(line)/2 {
			line, end = line[:space], utf8.RuneCountInString(line[:space+1])
		}
		lines, rest = append(lines, line), rest[end:]
	}
	return lines
}

// canvas is what a layout is drawn on.
type canvas interface {
	fill(i ink, boxes ...image.Rectangle)
	// text writes from the left end of the baseline. whole is the text before any cut.
	text(s style, at image.Point, text, whole string)
}

// layout is a still picture that can be drawn on any canvas.
type layout struct {
	size image.Point
	draw func(canvas)
}

func (l layout) write(w io.Writer, format Format) error {
	if format == PNG {
		r := newRaster(l.size)
		l.draw(r)
		return png.Encode(w, r.Paletted)
	}
	v := vector{bufio.NewWriter(w)}
	fmt.Fprintf(v, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" `+
		`font-family="Liberation Sans, Arial, Helvetica, sans-serif">`+"\n", l.size.X, l.size.Y)
	fmt.Fprintln(v, svgMark)
	v.fill(inkPaper, image.Rectangle{Max: l.size})
	l.draw(v)
	fmt.Fprintln(v, "</svg>")
	return v.Flush()
}

type raster struct {
	*image.Paletted
	faces map[style]font.Face
}

func newRaster(size image.Point) raster {
	return raster{image.NewPaletted(image.Rectangle{Max: size}, palette), map[style]font.Face{}}
}

func (r raster) fill(i ink, boxes ...image.Rectangle) {
	for _, box := range boxes {
		box = box.Intersect(r.Rect)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			row := r.Pix[r.PixOffset(box.Min.X, y):][:box.Dx()]
			for x := range row {
				row[x] = uint8(i)
			}
		}
	}
}

func (r raster) text(s style, at image.Point, text, _ string) {
	if r.faces[s] == nil {
		face := s.face()
		r.faces[s] = face.FontFace(72)
	}
	pen := font.Drawer{Dst: r.Paletted, Src: image.NewUniform(palette[s.ink]), Face: r.faces[s], Dot: fixed.P(at.X, at.Y)}
	pen.DrawString(text)
}

// vector writes SVG. Its writer keeps the first error for Flush.
type vector struct{ *bufio.Writer }

func (v vector) fill(i ink, boxes ...image.Rectangle) {
	if len(boxes) == 0 {
		return
	}
	fmt.Fprintf(v, `<path fill="%s" d="`, i.css())
	for _, box := range boxes {
		fmt.Fprintf(v, "M%d %dh%dv%dh%dz", box.Min.X, box.Min.Y, box.Dx(), box.Dy(), -box.Dx())
	}
	fmt.Fprintln(v, `"/>`)
}

func (v vector) text(s style, at image.Point, text, whole string) {
	fmt.Fprintf(v, `<text x="%d" y="%d" font-size="%d" fill="%s">`, at.X, at.Y, s.size, s.ink.css())
	_ = xml.EscapeText(v, []byte(text))
	if whole != text {
		fmt.Fprint(v, "<title>")
		_ = xml.EscapeText(v, []byte(whole))
		fmt.Fprint(v, "</title>")
	}
	fmt.Fprintln(v, "</text>")
}
