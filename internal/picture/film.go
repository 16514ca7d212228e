package picture

import (
	"bytes"
	"image"
	"image/gif"
	"io"
)

// The encoder wants all frames at once, so this many pixels end a film early.
const maxFilmPixels = 420_000_000

// film is an animation that loops.
type film struct {
	background layout
	frames     int
	draw       func(c canvas, t int)
}

func (f film) write(w io.Writer) error {
	background := newRaster(f.background.size)
	f.background.draw(background)
	// In hundredths of a second: slow enough to follow a blinker, quick for a long run.
	delay := max(5, min(40, 240/f.frames))
	var film gif.GIF
	var before *image.Paletted
	for t, pixels := 0, 0; t < f.frames && pixels < maxFilmPixels; t++ {
		now := background.clone()
		f.draw(now, t)
		frame := now.Paletted
		if before != nil {
			frame = changes(before, frame)
		}
		before, pixels = now.Paletted, pixels+len(frame.Pix)
		film.Image, film.Delay = append(film.Image, frame), append(film.Delay, delay)
		film.Disposal = append(film.Disposal, gif.DisposalNone)
	}
	return gif.EncodeAll(w, &film)
}

// changes returns the smallest frame that turns before into now.
func changes(before, now *image.Paletted) *image.Paletted {
	var box image.Rectangle
	for y := range now.Rect.Dy() {
		old, row := before.Pix[y*now.Stride:][:now.Stride], now.Pix[y*now.Stride:][:now.Stride]
		if bytes.Equal(old, row) {
			continue
		}
		left, right := 0, len(row)
		for old[left] == row[left] {
			left++
		}
		for old[right-1] == row[right-1] {
			right--
		}
		box = box.Union(image.Rect(left, y, right, y+1))
	}
	if box.Empty() {
		box = image.Rect(0, 0, 1, 1)
	}
	frame := image.NewPaletted(box, palette)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		from, to := now.PixOffset(box.Min.X, y), frame.PixOffset(box.Min.X, y)
		for x, i := range now.Pix[from:][:box.Dx()] {
			if i == before.Pix[from+x] {
				i = uint8(inkClear)
			}
			frame.Pix[to+x] = i
		}
	}
	return frame
}
