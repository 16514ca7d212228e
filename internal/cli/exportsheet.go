package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"lifezoo/engine/object"
	"lifezoo/engine/patfile"
	"lifezoo/engine/pattern"
	"lifezoo/engine/rule"
	"lifezoo/internal/safetext"
)

const (
	// sheetGap is the dead cells between the boxes of neighbours. Two keep them
	// apart in any rule; the rest is for the eye.
	sheetGap = 6
	// sheetPitch is what the corners of boxes are multiples of, so that they line up.
	sheetPitch = 10
)

// sheet lays objects out so that none ever meets another. Those that stay put
// stand on shelves. Spaceships make a last shelf, all turned to fly down and to
// the right, the fastest to the right furthest right.
type sheet struct {
	format patfile.Format
	rule   oneRule
	wrapAt int
	placed int
	ships  []exhibit

	shelf         []pattern.Cell // the one being filled, whose top is at top
	x, top, depth int            // its next free column, its top row and its height
	box           pattern.Box    // of the finished shelves

	// RLE begins with what is known only at the end, so its parts are spooled.
	rleLabels, rleCells *patfile.RLEWriter
	labelText, cellText spool
	// Other formats are held whole.
	labels []string
	cells  pattern.Pattern
}

func (e *env) writePatternSheet(w io.Writer, format patfile.Format, s selection) (int, error) {
	sheet := sheet{format: format, wrapAt: 2 * sheetPitch * max(5, int(math.Sqrt(float64(s.count))))}
	sheet.rleLabels, sheet.rleCells = patfile.NewRLEWriter(&sheet.labelText), patfile.NewRLEWriter(&sheet.cellText)
	defer sheet.labelText.close()
	defer sheet.cellText.close()
	var walled, unruly int
	err := s.exhibits(func(x exhibit) error {
		switch {
		case x.periodic != nil && !x.NeedsGrid:
			return sheet.add(x)
		case s.named && len(x.cells) == 0:
			return x.noCells()
		case s.named:
			return fmt.Errorf("%s cannot share a sheet, since it grows or needs a grid; export it alone, or give --out a folder", shortCode(x.Code))
		case x.NeedsGrid:
			walled++
		default:
			unruly++
		}
		return nil
	})
	if err == nil {
		err = sheet.finish()
	}
	if err != nil {
		return 0, err
	}
	if sheet.placed == 0 {
		return 0, errors.New("objects that need a grid, grow or never settled cannot share a sheet; give --out a folder for one file each")
	}
	const advice = "give --out a folder for one file each."
	if walled > 0 {
		e.notice("Left out %s needing a grid; %s", counted(walled, "object"), advice)
	}
	if unruly > 0 {
		e.notice("Left out %s (growth or unsettled); %s", counted(unruly, "object"), advice)
	}
	return sheet.placed, sheet.write(w)
}

func (s *sheet) add(x exhibit) error {
	if err := s.rule.admit(x.Rule); err != nil {
		return err
	}
	if x.Kind == object.Spaceship {
		x.periodic = headingDown(x.periodic)
		s.ships = append(s.ships, x)
		return nil
	}
	if s.x >= s.wrapAt {
		if err := s.endShelf(); err != nil {
			return err
		}
	}
	s.place(x, x.periodic.Box())
	return nil
}

// headingDown turns a spaceship so that its shift has 0 ≤ x ≤ y.
func headingDown(ship *object.Object) *object.Object {
	turned := *ship
	for t := range pattern.Transforms {
		if d := t.Apply(ship.Shift); 0 <= d.X && d.X <= d.Y {
			turned.Cells, turned.Shift = ship.Cells.Transform(t), d
			break
		}
	}
	return &turned
}

// place stands an object on the shelf. It never leaves room, which moves with it if it is a ship.
func (s *sheet) place(x exhibit, room pattern.Box) {
	cells := x.periodic.Cells.Shift(pattern.Cell{X: s.x, Y: s.top}.Sub(room.Min))
	corner := cells.Box().Min
	s.shelf = append(s.shelf, cells...)
	label := strings.TrimSpace(fmt.Sprintf("%d,%d %s %s", corner.X, corner.Y, shortCode(x.Code), safetext.Line(x.CommonName())))
	if s.placed++; s.format == patfile.RLE {
		s.rleLabels.Comments("", label)
	} else {
		s.labels = append(s.labels, label)
	}
	s.x += spaced(room.Width())
	s.depth = max(s.depth, spaced(room.Height()))
}

func spaced(cells int) int { return (cells + sheetGap + sheetPitch - 1) / sheetPitch * sheetPitch }

func (s *sheet) endShelf() error {
	shelf := pattern.New(s.shelf)
	if len(shelf) == 0 {
		return nil
	}
	if s.format == patfile.RLE {
		s.rleCells.Add(shelf)
	} else if s.cells = append(s.cells, shelf...); len(s.cells) > patfile.MaxCells {
		return fmt.Errorf("a %s sheet holds at most %s live cells; add a filter or --limit, or use rle", s.format, grouped(patfile.MaxCells))
	}
	s.box = s.box.Union(shelf.Box())
	s.shelf, s.x, s.top, s.depth = s.shelf[:0], 0, s.top+s.depth, 0
	return nil
}

func (s *sheet) finish() error {
	if err := s.endShelf(); err != nil {
		return err
	}
	slices.SortStableFunc(s.ships, func(a, b exhibit) int {
		return cmp.Compare(a.periodic.Shift.X*b.Period, b.periodic.Shift.X*a.Period)
	})
	for _, x := range s.ships {
		// Within a period a ship lags its steady course by less than one shift.
		room := x.periodic.Box()
		s.place(x, room.Union(room.Shift(pattern.Cell{}.Sub(x.periodic.Shift))))
	}
	return s.endShelf()
}

func (s *sheet) write(w io.Writer) error {
	f := patfile.File{
		Universe: rule.Universe{Rule: s.rule.Rule}, Cells: s.cells, Name: counted(s.placed, "object"),
		Comments: slices.Concat([]string{exportMark, "The top left x,y of each object, its code and its name:"}, s.labels),
	}
	if s.format != patfile.RLE {
		return patfile.Write(w, s.format, f)
	}
	head := patfile.NewRLEWriter(w)
	head.Position(pattern.Cell{}) // so that Golly's coordinates are those of the labels
	head.Comments(f.Name, f.Comments...)
	s.rleLabels.Header(pattern.Box{Max: s.box.Max}, f.Universe)
	s.rleCells.End()
	if err := errors.Join(head.Flush(), s.rleLabels.Flush(), s.rleCells.Flush()); err != nil {
		return err
	}
	_, err := io.Copy(w, io.MultiReader(s.labelText.reader(), s.cellText.reader()))
	return err
}
