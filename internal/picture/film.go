package picture

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"io"
)

// film is an animation that loops.
type film struct {
	background layout
	frames     int
	draw       func(c canvas, t int)
}

// The parts of a GIF file around its frames.
const (
	gifScreen  = 13 // bytes before the palette
	gifLoop    = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer = "\x3b"
)

// write encodes each frame as a file of its own and joins them, since the
// encoder would otherwise hold every frame at once.
func (f film) write(w io.Writer) error {
	size := f.background.size
	background, before, now := newRaster(size), newRaster(size), newRaster(size)
	f.background.draw(background)
	one := gif.GIF{
		Config: image.Config{ColorModel: palette, Width: size.X, Height: size.Y},
		// In hundredths of a second: slow enough to follow a blinker, quick for a long run.
		Delay:    []int{max(5, min(40, 240/f.frames))},
		Disposal: []byte{gif.DisposalNone},
	}
	out := bufio.NewWriter(w) // keeps the first error
	for t := range f.frames {
		copy(now.Pix, background.Pix)
		f.draw(now, t)
		if one.Image = []*image.Paletted{now.Paletted}; t > 0 {
			one.Image[0] = changes(before.Paletted, now.Paletted)
		}
		var file bytes.Buffer
		if err := gif.EncodeAll(&file, &one); err != nil {
			return err
		}
		if header := file.Next(gifScreen + 3*len(palette)); t == 0 {
			fmt.Fprintf(out, "%s%s", header, gifLoop)
		}
		if _, err := out.Write(file.Next(file.Len() - len(gifTrailer))); err != nil {
			return err
		}
		before, now = now, before
	}
	fmt.Fprint(out, gifTrailer)
	return out.Flush()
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
