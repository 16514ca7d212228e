package cli

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/mattn/go-runewidth"
)

// grouped writes a number as 1,234,567.
func grouped[T int | int64 | uint64](n T) string {
	if n < 0 || uint64(n) <= math.MaxInt64 {
		return humanize.Comma(int64(n))
	}
	return humanize.BigComma(new(big.Int).SetUint64(uint64(n)))
}

// counted writes "1 soup" or "2,000 soups".
func counted[T int | int64 | uint64](n T, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return grouped(n) + " " + noun
}

// rarityText says how often an object turns up: "1 in 2,500 soups" or "6.8 per soup".
func rarityText(count, soups uint64) string {
	if count == 0 || soups == 0 {
		return ""
	}
	switch ratio := float64(soups) / float64(count); {
	case ratio < 1.05:
		return humanize.CommafWithDigits(math.Round(10/ratio)/10, 1) + " per soup"
	case ratio < 10:
		return fmt.Sprintf("1 in %.2g soups", ratio)
	default:
		return "1 in " + grouped(uint64(math.Round(ratio))) + " soups"
	}
}

// localTime writes a moment for people, in their own time zone.
func localTime(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

// durationText writes a length of time to the precision that people want.
func durationText(d time.Duration) string {
	seconds := int(d.Round(time.Second).Seconds())
	switch {
	case d < time.Second:
		return fmt.Sprintf("%.2fs", d.Seconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1fs", d.Seconds())
	case d < time.Hour:
		return fmt.Sprintf("%dm%02ds", seconds/60, seconds%60)
	case d < day:
		return fmt.Sprintf("%dh%02dm", seconds/3600, seconds/60%60)
	}
	return fmt.Sprintf("%dd%02dh", d/day, seconds/3600%24)
}

// wrap breaks the lines of text at spaces to fit a width. A word that is wider
// stays whole, on a line of its own.
func wrap(text string, width int) string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for i, word := range strings.Split(paragraph, " ") {
			switch {
			case i == 0:
				line = word
			case runewidth.StringWidth(line+" "+word) <= width:
				line += " " + word
			default:
				lines, line = append(lines, line), word
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// speedText writes soups a second.
func speedText(soups uint64, took time.Duration) string { return humanize.Commaf(speed(soups, took)) }
