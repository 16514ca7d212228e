package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"lifezoo/catalog"
	"lifezoo/catalog/textcensus"
	"lifezoo/engine/patfile"
	"lifezoo/engine/rule"
	"lifezoo/internal/picture"
)

type exportOptions struct {
	destination
	filters filters
	sort    catalog.Sort
	reverse bool
	limit   int
}

func exportCommand(e *env) *cli.Command {
	var o exportOptions
	formats := slices.Concat(renderFormats, []string{formatJSON, formatCSV, formatTextcensus, formatHTML})
	return &cli.Command{
		Name: "export", Category: keeping, ArgsUsage: "[OBJECT…]",
		Usage: "write objects as patterns, data, pictures or a gallery",
		Description: "Writes the objects named, or else all that pass the filters. Several make one labelled sheet, " +
			"or one file each if PATH is a folder or ends in a slash. The html format makes a gallery that opens " +
			"from disk: PATH/index.html, or PATH itself if it ends in .html.",
		UsageText: "lifezoo export glider\nlifezoo export pulsar --out pulsar.gif\n" +
			"lifezoo export --kind oscillator --out oscillators.png\nlifezoo export --period 3.. --out finds/\n" +
			"lifezoo export --format html --out gallery",
		Flags: slices.Concat(o.flags("write to `PATH`, a file or a folder, in place of stdout", formats...), []cli.Flag{
			choiceFlag("sort", "the `ORDER`", &o.sort, catalog.Sorts...),
			boolFlag("reverse", "turn the order round", &o.reverse),
			countFlag("limit", "only the first `N` objects; 0 is all", &o.limit, 0, many),
		}, o.filters.flags()),
		Action: func(c *cli.Context) error { return e.export(&o, c.Args().Slice()) },
	}
}

func (e *env) export(o *exportOptions, args []string) error {
	if err := e.settleFormat(&o.destination); err != nil {
		return err
	}
	s, err := e.selectObjects(o, args)
	if err != nil {
		return err
	}
	isData := o.format == formatJSON || o.format == formatCSV || o.format == formatTextcensus
	if s.count == 0 {
		e.noticeEmpty("No object matches, so there is nothing to export.")
		if !isData || o.folder() {
			return nil
		}
	}
	switch {
	case o.format == formatHTML:
		return e.exportGallery(o.destination, s)
	case o.folder():
		return e.exportFolder(o.destination, s)
	}
	written := s.count
	err = e.writeTo(&o.destination, func(w io.Writer) (err error) {
		written, err = e.writeObjects(w, o.format, s)
		return err
	})
	if err == nil && !o.stdout() {
		e.notice("Wrote %s to %s as %s.", counted(written, "object"), o.path, o.format)
	}
	return err
}

// folder reports whether the path is a folder, or asks for one by ending in a slash.
func (d *destination) folder() bool {
	if d.stdout() {
		return false
	}
	info, err := os.Stat(d.path)
	return err == nil && info.IsDir() || os.IsPathSeparator(d.path[len(d.path)-1])
}

// writeObjects writes one file in any format but html, and returns how many objects it holds.
func (e *env) writeObjects(w io.Writer, format string, s selection) (int, error) {
	switch {
	case format == formatJSON || format == formatCSV:
		return writeRecords(w, format, s)
	case format == formatTextcensus:
		return writeTextcensus(w, s)
	case s.count == 1:
		return 1, s.exhibits(func(x exhibit) error { return e.writeExhibit(w, format, x) })
	case slices.Contains(imageFormats, format):
		return writeImageSheet(w, picture.Format(format), s)
	}
	return e.writePatternSheet(w, patfile.Format(format), s)
}

func (e *env) writeExhibit(w io.Writer, format string, x exhibit) (err error) {
	var f picture.Figure
	switch {
	case len(x.cells) == 0:
		return x.noCells()
	case !slices.Contains(imageFormats, format):
		return patfile.Write(w, patfile.Format(format), x.file())
	case format != formatGIF:
		f = x.figure(picture.MaxPanels)
	default:
		if f, err = e.animation(x); err != nil {
			return err
		}
	}
	f.Caption += ", " + x.what()
	return picture.Write(w, picture.Format(format), f)
}

func writeImageSheet(w io.Writer, format picture.Format, s selection) (int, error) {
	if most := picture.MaxSheet(format); s.count > most {
		return 0, fmt.Errorf("a %s sheet holds at most %s objects, not %s; add a filter or --limit, or export to a folder or as html",
			format, grouped(most), grouped(s.count))
	}
	phases := 1
	if format == picture.GIF {
		phases = picture.SheetFrames
	}
	var figures []picture.Figure
	err := s.exhibits(func(x exhibit) error {
		figures = append(figures, x.figure(phases))
		return nil
	})
	if err != nil {
		return 0, err
	}
	return len(figures), picture.WriteSheet(w, format, figures)
}

func writeRecords(w io.Writer, format string, s selection) (n int, err error) {
	var add func(fullRecord) error
	var finish func() error
	if format == formatJSON {
		array := newJSONArray(w)
		add, finish = func(r fullRecord) error { return array.add(r) }, array.close
	} else {
		rows := newCSV(w, fullRecordHeader...)
		add, finish = func(r fullRecord) error { return rows.add(r.fields()...) }, rows.close
	}
	err = prepareEach(s, newFullRecord, func(r fullRecord) error { n++; return add(r) })
	if err != nil {
		return 0, err
	}
	return n, finish()
}

// oneRule holds a file to the rule of its first object.
type oneRule struct{ rule.Rule }

func (o *oneRule) admit(r rule.Rule) error {
	if o.Rule = cmp.Or(o.Rule, r); o.Rule != r {
		return fmt.Errorf("one file cannot hold objects of both %s and %s; add --rule %[1]s, or give --out a folder", o.Rule, r)
	}
	return nil
}

// writeTextcensus writes the counts, so it leaves out what was only added by hand.
func writeTextcensus(w io.Writer, s selection) (n int, err error) {
	var only oneRule
	var text bytes.Buffer // so that a second rule leaves no half of a census on stdout
	rows := textcensus.NewWriter(&text)
	err = s.each(func(entry *catalog.Object) error {
		if entry.Count == 0 {
			return nil
		}
		n++
		return cmp.Or(only.admit(entry.Rule), rows.Write(entry.Code, entry.Count))
	})
	if err = cmp.Or(err, rows.Flush()); err == nil {
		_, err = text.WriteTo(w)
	}
	return n, err
}
