package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"lifezoo/engine/object"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

var (
	life   = rule.Universe{Rule: rule.Life}
	walled = rule.Universe{Rule: rule.Life, Grid: rule.Grid{Width: 8, Height: 8}}

	blinker = OfPattern(life, pattern.FromRows("ooo"))
	glider  = OfPattern(life, pattern.FromRows(".o.", "..o", "ooo"))
	turner  = OfPattern(walled, pattern.FromRows("....o", "....oo", "......o", "....oo", "....o"))
	sparse  = Snapshot(rule.Grid{}, pattern.Pattern{{X: -1 << 30, Y: -1 << 30}, {X: 1 << 30, Y: 1 << 30}})
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func written(t testing.TB, write func(io.Writer) error) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	check(t, write(&file))
	return &file
}

func drawn(t testing.TB, format Format, f Figure) *bytes.Buffer {
	t.Helper()
	return written(t, func(w io.Writer) error { return Write(w, format, f) })
}

// squares counts the cells of one ink in a picture with large cells.
func squares(img image.Image, i ink) int {
	pixels := 0
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if color.RGBAModel.Convert(img.At(x, y)) == palette[i] {
				pixels++
			}
		}
	}
	return pixels / ((largeCell - 1) * (largeCell - 1))
}

func TestText(t *testing.T) {
	corner := Snapshot(rule.Grid{Width: 1000, Height: 1000}, pattern.FromRows("oo", "oo"))
	torus := Snapshot(rule.Grid{Width: 2, Height: 1, Wrap: true}, pattern.FromRows("o"))
	for want, got := range map[string]string{
		"0       1\n· · ·   · ██·\n██████  · ██·\n· · ·   · ██·\n": Text(blinker, Screen{Width: 80, Height: 40}),
		"▄▄▄\n\n(1 of 2 phases)\n": Text(blinker, Screen{Width: 4, Height: 3}),
		"┌────────\n│████· ·\n│████· ·\n│· · · ·\n│· · · ·\n": Text(corner, Screen{Width: 80, Height: 40}),
		"┌╌╌╌╌┐\n╎██· ╎\n└╌╌╌╌┘\n":                            Text(torus, Screen{Width: 80, Height: 40}),
	} {
		if got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestTextFits(t *testing.T) {
	for _, f := range []Figure{blinker, glider, turner, sparse, Snapshot(rule.Grid{Width: 300, Height: 7}, nil)} {
		for _, width := range []int{42, 80, 200} {
			s := Screen{Width: width, Height: 48}
			lines := strings.Split(Text(f, s), "\n")
			if len(lines) > s.Height+2 {
				t.Errorf("%d lines at width %d", len(lines), width)
			}
			for _, line := range slices.Concat(lines, Thumbnail(f, s)) {
				if utf8.RuneCountInString(line) > width {
					t.Errorf("wider than %d: %s", width, line)
				}
			}
		}
	}
	if text := Text(turner, Screen{Width: 80, Height: 48}); strings.Count(text, "┌") != 32 {
		t.Errorf("not all 32 phases are drawn:\n%s", text)
	}
	if text := Text(sparse, Screen{Width: 80, Height: 48}); !strings.Contains(text, "⠁") || !strings.Contains(text, "each dot is") {
		t.Errorf("a shrunken picture lost a cell or does not say so:\n%s", text)
	}
}

func TestPNGColoursRotorAndStator(t *testing.T) {
	file := drawn(t, PNG, blinker)
	if !Drew(file.Bytes()) {
		t.Error("the picture is not recognised")
	}
	img, err := png.Decode(file)
	check(t, err)
	if stator, rotor := squares(img, inkStator), squares(img, inkRotor); stator != 2 || rotor != 4 {
		t.Errorf("two phases hold %d stator and %d rotor cells", stator, rotor)
	}
}

func TestGIFFramesAddUpToPhases(t *testing.T) {
	for _, f := range []Figure{glider, turner} {
		film, err := gif.DecodeAll(drawn(t, GIF, f))
		check(t, err)
		if len(film.Image) != f.Period || film.LoopCount != 0 {
			t.Fatalf("%d frames for period %d, looping %d", len(film.Image), f.Period, film.LoopCount)
		}
		screen := image.NewRGBA(film.Image[0].Rect)
		for i, frame := range film.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
			if got := squares(screen, inkRotor) + squares(screen, inkStator); got != len(f.Phases[i]) {
				t.Errorf("frame %d has %d cells, want %d", i, got, len(f.Phases[i]))
			}
		}
	}
}

func TestSVGKeepsTextAsText(t *testing.T) {
	f := blinker
	f.Title = "</text><script>&\"\uffff" + strings.Repeat("long ", 50)
	for _, file := range []*bytes.Buffer{
		drawn(t, SVG, f),
		written(t, func(w io.Writer) error { return WriteSheet(w, SVG, []Figure{f, turner, {}}) }),
		written(t, func(w io.Writer) error { return WritePlots(w, SVG, Plot{Title: "</text><script>&\""}) }),
	} {
		var text strings.Builder
		for decoder := xml.NewDecoder(file); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			}
			check(t, err)
			if data, ok := token.(xml.CharData); ok {
				text.Write(data)
			}
		}
		if !strings.Contains(text.String(), "</text><script>&\"") {
			t.Errorf("the title is lost from %q", text.String())
		}
	}
}

func TestPicturesAreBounded(t *testing.T) {
	for _, f := range []Figure{sparse, Snapshot(rule.Grid{}, nil), Snapshot(rule.Grid{Width: 8192, Height: 1}, nil)} {
		for _, format := range []Format{PNG, GIF} {
			config, _, err := image.DecodeConfig(drawn(t, format, f))
			check(t, err)
			if max(config.Width, config.Height) > maxSide+100 {
				t.Errorf("a %s of %dx%d", format, config.Width, config.Height)
			}
		}
	}
	if WriteSheet(io.Discard, GIF, make([]Figure, MaxSheet(GIF)+1)) == nil {
		t.Error("an overfull sheet is drawn")
	}
}

func TestRunIsSampledAndEndsAtItsEnd(t *testing.T) {
	advance := func(p pattern.Pattern, n int) (pattern.Pattern, error) {
		for range n {
			p = object.Step(life, p)
		}
		return p, nil
	}
	start := glider.Phases[0]
	end, _ := advance(start, 1001)
	f, err := OfRun(rule.Grid{}, start, end, 1001, advance)
	check(t, err)
	if last := len(f.Phases) - 1; last > runSteps || f.generation(last) != 1001 {
		t.Fatalf("phase %d is the last, at generation %d", last, f.generation(last))
	}
	for i, p := range f.Phases {
		if at := f.generation(i); !p.Equal(glider.Phases[at%4].Shift(glider.Shift.Times(at / 4))) {
			t.Fatalf("phase %d is not generation %d", i, at)
		}
	}
}

func TestPlotsOfLittleOrMuch(t *testing.T) {
	many := make([]Point, 200_000)
	for i := range many {
		many[i] = Point{X: float64(i), Y: float64(i % 7)}
	}
	many[77_777].Y = 100
	for _, series := range [][]Series{nil, {{Name: "none"}}, {{Points: []Point{{X: 1, Y: 1}}}}, {{Points: []Point{{}}}}, {{Points: many}}} {
		plots := []Plot{Discovery(series), Ranking(series), {Scale: "density", Series: series}}
		if size := written(t, func(w io.Writer) error { return WritePlots(w, SVG, plots...) }).Len(); size > 300_000 {
			t.Errorf("a plot of %d bytes", size)
		}
	}
	if !slices.Contains(Plot{}.visible(many), many[77_777]) {
		t.Error("thinning lost a peak")
	}
}

func TestChart(t *testing.T) {
	p := Plot{X: "time", Y: "life", Series: []Series{{Points: []Point{{X: 0, Y: 2}, {X: 1500, Y: 0}}}}}
	const want = `life
     2 ┤⠉⠒⠒⠤⢄⣀⡀
     1 ┤      ⠈⠉⠒⠒⠤⠤⣀⡀
     0 ┤             ⠈⠉⠑⠒⠤⠤⣀
       └────────────────────
        0       time    1.5k
`
	if got := Chart(p, Screen{Width: 28, Height: 6}); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func BenchmarkFullSheet(b *testing.B) {
	for _, format := range []Format{PNG, SVG, GIF} {
		b.Run(string(format), func(b *testing.B) {
			f := turner
			f.Title, f.Caption = "a name", "xs20_0mp3qicz1221zy0123"
			for b.Loop() {
				check(b, WriteSheet(io.Discard, format, slices.Repeat([]Figure{f}, MaxSheet(format))))
			}
		})
	}
}
