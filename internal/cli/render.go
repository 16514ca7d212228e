package cli

import (
	"compress/gzip"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"lifezoo/engine/patfile"
	"lifezoo/engine/pattern"
	"lifezoo/internal/picture"
	"lifezoo/internal/safetext"
	"lifezoo/search/ash"
)

const (
	formatRLE        = string(patfile.RLE)
	formatGIF        = string(picture.GIF)
	formatHTML       = "html"
	formatTextcensus = "textcensus"

	// previewGenerations is how long a pattern that does not repeat is animated, unless told.
	previewGenerations = 300
)

var (
	patternFormats = wordsOf(patfile.Formats)
	imageFormats   = wordsOf([]picture.Format{picture.SVG, picture.PNG, picture.GIF})
	// renderFormats are those that render writes.
	renderFormats = slices.Concat(patternFormats, imageFormats)

	// otherEndings are file endings that are not the name of their format.
	otherEndings = map[string]string{"lif": string(patfile.Life106), "life": string(patfile.Life106), "htm": formatHTML}
)

// destination is --format and --out, for a command that writes patterns or pictures.
type destination struct {
	format, path string
	formats      []string
}

// flags returns the two flags. outUsage is the help for --out.
func (d *destination) flags(outUsage string, formats ...string) []cli.Flag {
	d.formats = formats
	format := choiceFlag("format", "the output `FORMAT`", &d.format, formats...)
	format.DefaultText = "by the ending of --out, else rle"
	return []cli.Flag{format, fileFlag("out", outUsage, &d.path)}
}

func (d *destination) stdout() bool { return d.path == "" || d.path == "-" }

// settleFormat fills in a format that was not given, and refuses to print an image file on a terminal.
func (e *env) settleFormat(d *destination) error {
	if d.format == "" {
		d.format = formatOfPath(d.path)
	}
	if !slices.Contains(d.formats, d.format) {
		d.format = formatRLE
	}
	if d.stdout() && e.stdout.terminal() && (d.format == formatGIF || d.format == string(picture.PNG)) {
		return usagef("a terminal cannot show %s; add --out FILE.%[1]s", d.format)
	}
	return nil
}

// formatOfPath returns what a path's ending names, which may be no format.
func formatOfPath(path string) string {
	ending := strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")), ".")
	if format, ok := otherEndings[ending]; ok {
		return format
	}
	return ending
}

// writeTo is writeOut, gzipped if the path ends in .gz.
func (e *env) writeTo(d *destination, fill func(io.Writer) error) error {
	if !strings.EqualFold(filepath.Ext(d.path), ".gz") {
		return e.writeOut(d.path, fill)
	}
	return e.writeOut(d.path, func(w io.Writer) error {
		zipped := gzip.NewWriter(w)
		return errors.Join(fill(zipped), zipped.Close())
	})
}

// rendering is a pattern to write. Its name and comments may hold any text.
type rendering struct {
	patfile.File
	// If Generations is not 0, Cells is what Start becomes after that many.
	Start       pattern.Pattern
	Generations int
}

// render writes a pattern in one of renderFormats; call settleFormat, and
// checkOut before long work. A still picture shows the pattern and, if it
// repeats, the rest of its cycle. A GIF runs from Start to Cells, or with no
// Generations, through the cycle or a preview.
func (e *env) render(d *destination, r rendering) error {
	return e.writeTo(d, func(w io.Writer) error {
		if !slices.Contains(imageFormats, d.format) {
			return patfile.Write(w, patfile.Format(d.format), r.File)
		}
		preview := 0
		if d.format == formatGIF {
			preview = previewGenerations
		}
		f, err := e.figure(r, preview)
		if err != nil {
			return err
		}
		f.Title, f.Caption = safetext.Line(r.Name), r.Universe.String()
		return picture.Write(w, picture.Format(d.format), f)
	})
}

// figure is a still picture of r if preview is 0, and else an animation.
func (e *env) figure(r rendering, preview int) (f picture.Figure, err error) {
	advance := func(p pattern.Pattern, generations int) (pattern.Pattern, error) {
		return ash.Evolve(e.ctx, e.kernel, r.Universe, p, generations)
	}
	if preview == 0 || r.Generations == 0 {
		f = picture.OfPattern(r.Universe, r.Cells)
		if f.First = r.Generations; preview == 0 || f.Period > 0 || len(r.Cells) == 0 {
			return f, nil
		}
		r.Start, r.Generations = r.Cells, preview
		if r.Cells, err = advance(r.Start, r.Generations); err != nil {
			return f, err
		}
	}
	return picture.OfRun(r.Universe.Grid, r.Start, r.Cells, r.Generations, advance)
}
