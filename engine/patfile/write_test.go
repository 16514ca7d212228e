package patfile

import (
	"bytes"
	"errors"
	"flag"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line is read later, and wins
	m.Run()
}

func anyFile(t *rapid.T) File {
	f := File{Universe: rule.Universe{Rule: rule.MustParse(rapid.SampledFrom([]string{"Life", "B36/S23", "B2-a/S12", "B2/S"}).Draw(t, "rule"))}}
	size := pattern.Cell{X: rapid.IntRange(1, 200).Draw(t, "width"), Y: rapid.IntRange(1, 200).Draw(t, "height")}
	var corner pattern.Cell
	if rapid.Bool().Draw(t, "bounded") {
		f.Universe.Grid = rule.Grid{Width: size.X, Height: size.Y, Wrap: rapid.Bool().Draw(t, "wrap")}
	} else {
		anywhere := rapid.IntRange(-MaxCoordinate, MaxCoordinate-200)
		corner = pattern.Cell{X: anywhere.Draw(t, "left"), Y: anywhere.Draw(t, "top")}
	}
	for _, i := range rapid.SliceOfN(rapid.IntRange(0, size.X*size.Y-1), 0, 300).Draw(t, "cells") {
		f.Cells = append(f.Cells, corner.Add(pattern.Cell{X: i % size.X, Y: i / size.X}))
	}
	f.Cells = pattern.New(f.Cells)
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`(3o!|\n|\r|Rule: B2/S|XRLE Pos=1,1|#R 2/2|x = 1|\x1b| |OO){0,40}`))
	f.Name, f.Comments = text.Draw(t, "name"), rapid.SliceOfN(text, 0, 3).Draw(t, "comments")
	return f
}

// roundTrip writes f, requires that it reads back the same, and returns the text.
func roundTrip(t rapid.TB, format Format, f File) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, format, f); err != nil {
		t.Fatalf("%s: %v", format, err)
	}
	want := f.Cells
	if format == Plaintext && !f.Universe.Grid.Bounded() {
		want = want.AtOrigin()
	}
	got, err := read(text.String())
	if err != nil || !got.Cells.Equal(want) || got.Universe != f.Universe {
		t.Fatalf("%s came back as %v, %v from\n%s", format, got, err, &text)
	}
	return text.String()
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := anyFile(t)
		for _, format := range Formats {
			for line := range strings.SplitSeq(roundTrip(t, format, f), "\n") {
				if format != Plaintext && format != Macrocell && utf8.RuneCountInString(line) > lineWidth || strings.ContainsFunc(line, unicode.IsControl) {
					t.Fatalf("%s has the line %q", format, line)
				}
			}
		}
	})
}

func TestWrittenForms(t *testing.T) {
	f := File{Universe: rule.Universe{Rule: rule.Life}, Cells: glider, Name: "glider", Comments: []string{"small\nand common"}}
	for format, want := range map[Format]string{
		RLE:       "#N glider\n#C small\n#C and common\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
		Plaintext: "!Name: glider\n! small\n! and common\n.O.\n..O\nOOO\n",
		Life105:   "#Life 1.05\n#D glider\n#D small\n#D and common\n#N\n#P 0 0\n.*\n..*\n***\n",
		Life106:   "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
		Macrocell: "[M2] (lifezoo)\n#R B3/S23\n#N glider\n#C small\n#C and common\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
	} {
		if got := roundTrip(t, format, f); got != want {
			t.Errorf("%s: got %q", format, got)
		}
	}
	if got, _ := read(f.RLE()); got.Name != "glider" || !slices.Equal(got.Comments, []string{"small", "and common"}) {
		t.Errorf("the words came back as %q and %q", got.Name, got.Comments)
	}
}

func TestSparsePatternsStaySmall(t *testing.T) {
	f := File{Universe: rule.Universe{Rule: rule.Life}, Cells: glider.Union(glider.Shift(pattern.Cell{X: 1e9, Y: -1e9}))}
	for _, format := range Formats {
		if format == Plaintext {
			var text bytes.Buffer
			if err := Write(&text, format, f); !errors.Is(err, ErrTooLarge) || text.Len() > 0 {
				t.Errorf("plaintext: %d bytes, %v", text.Len(), err)
			}
		} else if text := roundTrip(t, format, f); len(text) > 2000 {
			t.Errorf("%s: %d bytes", format, len(text))
		}
	}
}

func TestWriteReportsAFailure(t *testing.T) {
	r, w := io.Pipe()
	r.Close()
	if err := Write(w, RLE, File{Cells: glider}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

// fuzzReader requires that whatever is read after the given start can be written and read again.
func fuzzReader(f *testing.F, format Format, start string) {
	for _, text := range gliders {
		_, rest, _ := strings.Cut(text, "\n")
		f.Add(text)
		f.Add(rest)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := read(start + text)
		if err != nil || len(file.Cells) > 10_000 {
			return
		}
		if box := file.Cells.Box(); format != Plaintext || box.Width()+box.Height() < 2000 {
			roundTrip(t, format, file)
		}
	})
}

func FuzzRLE(f *testing.F)       { fuzzReader(f, RLE, "") }
func FuzzPlaintext(f *testing.F) { fuzzReader(f, Plaintext, "!\n") }
func FuzzLife105(f *testing.F)   { fuzzReader(f, Life105, "#Life 1.05\n") }
func FuzzLife106(f *testing.F)   { fuzzReader(f, Life106, "#Life 1.06\n") }
func FuzzMacrocell(f *testing.F) { fuzzReader(f, Macrocell, "[M2]\n") }

// BenchmarkFormats reads and writes half a million random cells.
func BenchmarkFormats(b *testing.B) {
	f := File{Universe: rule.Universe{Rule: rule.Life}}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 1000 * 1000 {
		if random.IntN(2) == 0 {
			f.Cells = append(f.Cells, pattern.Cell{X: i % 1000, Y: i / 1000})
		}
	}
	for _, format := range Formats {
		text := roundTrip(b, format, f)
		b.Run("read/"+string(format), func(b *testing.B) {
			for b.Loop() {
				_, _ = read(text)
			}
		})
		b.Run("write/"+string(format), func(b *testing.B) {
			for b.Loop() {
				_ = Write(io.Discard, format, f)
			}
		})
	}
}
