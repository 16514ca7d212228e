package picture

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	plotfont "gonum.org/v1/plot/font"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Point is a place on a plot.
type Point = plotter.XY

// Series is one line.
type Series struct {
	Name   string  // for the legend
	Shade  float64 // from 0 to 1, if the plot has a Scale
	Points []Point // by ascending X
}

// Plot is lines on titled axes. A linear axis includes zero.
type Plot struct {
	Title, X, Y string
	LogX, LogY  bool   // points that are not positive there are left out
	Scale       string // if set, what Shade means: lines take their colours from it
	Series      []Series
}

const (
	plotWidth, plotHeight = 8 * vg.Inch, 4.25 * vg.Inch
	scaleWidth            = 0.95 * vg.Inch
	// A line with more points than this loses those that no eye could tell apart.
	maxPoints = 2000
)

var (
	// From Okabe and Ito's palette for the colour-blind.
	lineColours = []color.RGBA{rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xcc79a7), rgb(0xe69f00), rgb(0x56b4e9), rgb(0)}
	// Ever lighter, and none too pale for white paper.
	shadeColours = []color.Color{rgb(0x2b1a70), rgb(0x1f63a8), rgb(0x1fa088), rgb(0xa6b92b), rgb(0xffb638)}
)

// WritePlots draws plots one above the other, as PNG or SVG.
func WritePlots(w io.Writer, format Format, plots ...Plot) error {
	if format != PNG && format != SVG {
		return fmt.Errorf("a plot is written as png or svg, not %s", format)
	}
	page, err := draw.NewFormattedCanvas(plotWidth, plotHeight*vg.Length(len(plots)), string(format))
	if err != nil {
		return err
	}
	whole := draw.New(page)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	tiles := draw.Tiles{Rows: len(plots), Cols: 1, PadTop: 10, PadBottom: 10, PadLeft: 10, PadRight: 16, PadY: 20}
	for i, p := range plots {
		if err := p.draw(tiles.At(whole, 0, i)); err != nil {
			return err
		}
	}
	_, err = page.WriteTo(w)
	return err
}

func newAxes(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	p.Title.TextStyle.Font, p.Title.Padding = plotfont.From(sans, 13), 8
	p.Legend.TextStyle.Font, p.Legend.Padding = plotfont.From(sans, 9), 3
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = plotfont.From(sans, 11), plotfont.From(sans, 9)
		axis.Label.Padding = 4
	}
	return p
}

func (p Plot) draw(c draw.Canvas) error {
	shades, err := moreland.NewLuminance(shadeColours)
	if err != nil {
		return err
	}
	shades.SetMax(1)
	axes, grid := newAxes(p.Title, p.X, p.Y), plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = rgb(0xe8e8e8), rgb(0xe8e8e8)
	axes.Add(grid)
	axes.Legend.Top, axes.Legend.Left = true, !p.LogY // where rising and falling lines leave room
	for i, s := range p.Series {
		line, marks, err := plotter.NewLinePoints(p.visible(s.Points))
		if err != nil {
			return err
		}
		line.Color, line.Width = lineColours[i%len(lineColours)], 1.5
		line.Dashes = [][]vg.Length{nil, {6, 3}, {2, 2}}[i/len(lineColours)%3]
		if p.Scale != "" {
			line.Width, line.Dashes = 0.9, nil
			if line.Color, err = shades.At(s.Shade); err != nil {
				return err
			}
		}
		axes.Add(line)
		if marks.Color, marks.Shape = line.Color, (draw.CircleGlyph{}); len(line.XYs) == 1 {
			axes.Add(marks)
		}
		if s.Name != "" {
			axes.Legend.Add(s.Name, line)
		}
	}
	frameAxis(&axes.X, p.LogX)
	frameAxis(&axes.Y, p.LogY)
	if p.Scale != "" {
		bar := newAxes("", "", p.Scale)
		bar.HideX()
		bar.Add(&plotter.ColorBar{ColorMap: shades, Vertical: true, Colors: 64})
		bar.Draw(draw.Crop(c, c.Size().X-scaleWidth+8, 0, 34, -24))
		c = draw.Crop(c, 0, -scaleWidth, 0, 0)
	}
	axes.Draw(c)
	return nil
}

func frameAxis(axis *plot.Axis, log bool) {
	if !log {
		if axis.Min = 0; !(axis.Max > 0) {
			axis.Max = 1
		}
		return
	}
	if axis.Min > axis.Max { // no points
		axis.Min, axis.Max = 1, 1
	}
	axis.Min = math.Pow(10, math.Floor(math.Log10(axis.Min)))
	axis.Max = max(axis.Max, 10*axis.Min)
	axis.Scale = plot.LogScale{}
	axis.Tick.Marker = plot.TickerFunc(func(low, high float64) []plot.Tick {
		ticks := plot.LogTicks{}.Ticks(low, high)
		for i, tick := range ticks {
			if tick.Label != "" {
				ticks[i].Label = short(tick.Value)
			}
		}
		return ticks
	})
}

// short writes a number in a few characters: 0.25, 150, 10k, 2.5M.
func short(v float64) string {
	units := []string{"", "k", "M", "G", "T", "P", "E"}
	for ; v >= 999.5 && len(units) > 1; units = units[1:] {
		v /= 1000
	}
	return strconv.FormatFloat(v, 'g', 3, 64) + units[0]
}

// visible returns the points worth drawing. Of those that share a column it keeps the extremes.
func (p Plot) visible(all []Point) plotter.XYs {
	var points plotter.XYs
	for _, point := range all {
		if (point.X > 0 || !p.LogX) && (point.Y > 0 || !p.LogY) {
			points = append(points, point)
		}
	}
	if len(points) <= maxPoints {
		return points
	}
	place := func(point Point) float64 {
		if p.LogX {
			return math.Log(point.X)
		}
		return point.X
	}
	column := (place(points[len(points)-1]) - place(points[0])) / (maxPoints / 2)
	var kept plotter.XYs
	for len(points) > 0 {
		low, high, end := 0, 0, 1
		for ; end < len(points) && place(points[end])-place(points[0]) < column; end++ {
			if points[end].Y <= points[low].Y {
				low = end
			} else if points[end].Y > points[high].Y {
				high = end
			}
		}
		kept, points = append(kept, points[min(low, high)], points[max(low, high)]), points[end:]
	}
	return kept
}

// Discovery plots how distinct objects (Y) grew with the soups searched (X), a series for each census.
func Discovery(censuses []Series) Plot {
	return Plot{Title: "Discovery curve", X: "Soups searched", Y: "Distinct objects", LogX: true, Series: censuses}
}

// Ranking plots each object's count (Y) against its rank from 1 (X), a series for each census.
func Ranking(censuses []Series) Plot {
	return Plot{Title: "Frequency ranking", X: "Rank, commonest first", Y: "Times found", LogX: true, LogY: true, Series: censuses}
}
