package cli

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"

	"lifezoo/catalog"
)

var (
	countForm  = regexp.MustCompile(`^(\d{1,3}(?:,\d{3})+|\d+(?:_\d+)*)(\.\d+)?(?:e\+?(\d{1,2})|([kmgbt]))?$`)
	countUnits = map[string]string{"k": "3", "m": "6", "g": "9", "b": "9", "t": "12"}
)

// parseCount reads 1000000, 1_000_000, 1,000,000, 1e6, 1M or 2.5k. It is exact,
// and reads 010 as ten.
func parseCount(text string) (uint64, error) {
	m := countForm.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if m == nil {
		return 0, errors.New("give a whole number, 0 or more, such as 5000, 1e6 or 2M")
	}
	exponent := m[3] + countUnits[m[4]]
	n, ok := new(big.Rat).SetString(strings.NewReplacer(",", "", "_", "").Replace(m[1]) + m[2] + "e0" + exponent)
	switch {
	case !ok || !n.IsInt() || m[2] != "" && exponent == "": // 1.000 is a thousand in much of the world
		return 0, errors.New("give a whole number, with no decimal point")
	case !n.Num().IsUint64():
		return 0, errors.New("the number is too large")
	}
	return n.Num().Uint64(), nil
}

var groupedNumber = regexp.MustCompile(`(^|\.\.)[1-9]\d{0,2}(,\d{3})+($|\.\.)`)

// parseRange reads 3, 2..8, 3.., ..8 or a comma list of those. Commas that
// could group thousands do so in 1,000 and 1,500..2,500. A bare 2,120 could be
// either, so thousands says which the flag expects.
func parseRange(text string, thousands bool) (catalog.Ranges, error) {
	text = strings.TrimSpace(text)
	items := strings.Split(text, ",")
	if groupedNumber.MatchString(text) && (thousands || strings.Contains(text, ",0")) {
		if one, err := parseInterval(text); err == nil {
			return catalog.Ranges{one}, nil
		}
	}
	var intervals catalog.Ranges
	for _, item := range items {
		if item = strings.TrimSpace(item); len(items) > 1 && len(item) >= 3 && item[0] == '0' && item[1] != '.' {
			return nil, errors.New("in a list, write numbers without commas: 1000,2000")
		}
		one, err := parseInterval(item)
		if err != nil {
			return nil, err
		}
		intervals = append(intervals, one)
	}
	return intervals, nil
}

func parseInterval(text string) (catalog.Range, error) {
	from, to, isRange := strings.Cut(text, "..")
	if !isRange {
		to = from
	}
	r := catalog.Range{Max: math.MaxUint64}
	var err1, err2 error
	if from != "" {
		r.Min, err1 = parseCount(from)
	}
	if to != "" {
		r.Max, err2 = parseCount(to)
	}
	switch {
	case err1 != nil || err2 != nil || from+to == "":
		return r, errors.New("give a range such as 3, 2..8, 3.., ..8 or 2,3,15")
	case r.Min > r.Max:
		return r, fmt.Errorf("the range runs backwards: write %s..%s", to, from)
	}
	return r, nil
}

// size is a width and a height.
type size struct{ width, height int }

var sizeForm = regexp.MustCompile(`^(\d{1,9})(?:\s*[xX×,]\s*(\d{1,9}))?$`)

// parseSize reads WxH, or one number for a square.
func parseSize(text string) (size, error) {
	m := sizeForm.FindStringSubmatch(strings.TrimSpace(text))
	if m == nil {
		return size{}, errors.New("give a width and a height, such as 16x16")
	}
	width, _ := strconv.Atoi(m[1]) // the expression admits only small numbers
	height := width
	if m[2] != "" {
		height, _ = strconv.Atoi(m[2])
	}
	if width == 0 || height == 0 {
		return size{}, errors.New("each side must be at least 1")
	}
	return size{width, height}, nil
}

// parseDensity reads 0.3, 3/80 or 30%. Equal fractions give the same float.
func parseDensity(text string) (float64, error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	if number = strings.TrimSpace(number); percent {
		number += "e-2"
	}
	top, bottom, fraction := strings.Cut(number, "/")
	density, err := strconv.ParseFloat(top, 64)
	if fraction && err == nil {
		var divisor float64
		divisor, err = strconv.ParseFloat(bottom, 64)
		density /= divisor
	}
	if err != nil || !(density >= 0 && density <= 1) {
		return 0, errors.New("give a density from 0 to 1, such as 0.3, 3/80 or 30%")
	}
	return density, nil
}

const day = 24 * time.Hour

var daysForm = regexp.MustCompile(`^(\d{1,4}(?:\.\d+)?)([dw])(.*)$`)

// parseDuration reads 90s, 10m, 1h30m, 2d or 1w.
func parseDuration(text string) (time.Duration, error) {
	rest := strings.ToLower(strings.TrimSpace(text))
	var days float64
	if m := daysForm.FindStringSubmatch(rest); m != nil {
		days, _ = strconv.ParseFloat(m[1], 64) // the expression admits only numbers
		if m[2] == "w" {
			days *= 7
		}
		rest = "0s" + m[3]
	}
	d, err := time.ParseDuration(rest)
	if d += time.Duration(days * float64(day)); err != nil || d <= 0 {
		return 0, errors.New("give a length of time with its unit, such as 30s, 10m, 8h or 7d")
	}
	return d, nil
}

// parseDate reads a date or a time, local unless it names a zone, or how long ago.
func parseDate(text string) (time.Time, error) {
	text = strings.ToUpper(strings.TrimSpace(text))
	now := time.Now()
	midnight := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.Local)
	switch text {
	case "TODAY":
		return midnight, nil
	case "YESTERDAY":
		return midnight.AddDate(0, 0, -1), nil
	}
	if ago, err := parseDuration(text); err == nil {
		return now.Add(-ago), nil
	}
	text = strings.NewReplacer(" ", "T", "/", "-").Replace(text)
	for _, layout := range []string{time.RFC3339, "2006-1-2T15:04:05", "2006-1-2T15:04", "2006-1-2", "2006-1", "2006"} {
		if t, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			return t, nil
		}
	}
	return time.Time{}, errors.New("give a date such as 2027-01-31, '2027-01-31 18:00', today, or 7d for a week ago")
}
