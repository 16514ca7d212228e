package picture

import (
	"fmt"
	"math"
	"strings"
)

// From blue to amber in the 256-colour palette, as the shades of a plot run.
var chartColours = []int{62, 26, 32, 37, 36, 71, 106, 142, 178, 214}

// Chart draws a plot with linear axes in braille dots. Each line ends in a newline.
func Chart(p Plot, s Screen) string {
	var top Point
	for _, series := range p.Series {
		for _, point := range series.Points {
			top = Point{X: max(top.X, point.X), Y: max(top.Y, point.Y)}
		}
	}
	const labelWidth = 6
	columns, rows := max(20, s.Width-labelWidth-2), max(3, s.Height-3)|1 // odd, to have a middle
	chars, colours := make([]rune, columns*rows), make([]int, columns*rows)
	dot := func(point Point) (x, y float64) {
		const tiny = 1e-300 // an axis of no length puts everything at its start
		return point.X / max(top.X, tiny) * float64(2*columns-1), (1 - point.Y/max(top.Y, tiny)) * float64(4*rows-1)
	}
	for _, series := range p.Series {
		for i, point := range series.Points {
			x0, y0 := dot(series.Points[max(0, i-1)])
			x1, y1 := dot(point)
			steps := math.Ceil(max(1, math.Abs(x1-x0), math.Abs(y1-y0)))
			for step := 0.0; step <= steps; step++ {
				x, y := int(math.Round(x0+(x1-x0)*step/steps)), int(math.Round(y0+(y1-y0)*step/steps))
				chars[y/4*columns+x/2] |= blankBraille | brailleBits[y%4][x%2]
				colours[y/4*columns+x/2] = chartColours[int(series.Shade*float64(len(chartColours)-1)+0.5)]
			}
		}
	}

	var text strings.Builder
	text.WriteString(p.Y + p.key(s.Colour) + "\n")
	labels := map[int]string{0: short(top.Y), rows / 2: short(top.Y / 2), rows - 1: "0"}
	for row := range rows {
		line := strings.Repeat(" ", labelWidth) + " │"
		if value, ok := labels[row]; ok {
			line = fmt.Sprintf("%*s ┤", labelWidth, value)
		}
		for at := row * columns; at < (row+1)*columns; at++ {
			if chars[at] == 0 {
				line += " "
			} else {
				line += paint(string(chars[at]), colours[at], s.Colour)
			}
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	indent, end := strings.Repeat(" ", labelWidth+1), short(top.X)
	text.WriteString(indent + "└" + strings.Repeat("─", columns) + "\n")
	text.WriteString(indent + " " + pad(pad("0", (columns-len(p.X))/2)+p.X, columns-len(end)) + end + "\n")
	return text.String()
}

// key explains the colours of a chart that has them.
func (p Plot) key(colour bool) string {
	if p.Scale == "" || !colour {
		return ""
	}
	key := "   " + p.Scale + " 0 "
	for _, code := range chartColours {
		key += paint("━", code, true)
	}
	return key + " 1"
}
