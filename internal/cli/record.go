package cli

import (
	"errors"
	"slices"
	"strings"
	"time"

	"lifezoo/catalog"
	"lifezoo/engine/object"
)

// record is an object as list prints it in JSON and CSV.
type record struct {
	Code       string      `json:"code"`
	Rule       string      `json:"rule"`
	Name       string      `json:"name"`
	Kind       object.Kind `json:"kind"`
	Period     int         `json:"period"`
	Population int         `json:"population"`
	Count      uint64      `json:"count"`
	FirstSeen  *time.Time  `json:"first_seen"` // null if the catalogue lacks the object
	FirstSoup  string      `json:"first_soup"`
	NeedsGrid  bool        `json:"needs_grid"`
	LastSeen   *time.Time  `json:"last_seen"`
}

var recordHeader = []string{
	"code", "rule", "name", "kind", "period", "population", "count", "first_seen", "first_soup", "needs_grid", "last_seen",
}

func newRecord(o *catalog.Object) record {
	return record{
		Code: o.Code, Rule: o.Rule.String(), Name: o.CommonName(),
		Kind: o.Kind, Period: o.Period, Population: o.Population, NeedsGrid: o.NeedsGrid,
		Count: o.Count, FirstSeen: timeOrNull(o.FirstSeen), FirstSoup: o.First.Soup.String(), LastSeen: timeOrNull(o.LastSeen),
	}
}

// fields returns the values under recordHeader, for csvRows.add.
func (r record) fields() []any {
	return []any{
		r.Code, r.Rule, r.Name, r.Kind, r.Period, r.Population, r.Count, orNil(r.FirstSeen), r.FirstSoup, r.NeedsGrid, orNil(r.LastSeen),
	}
}

// fullRecord is an object as show and export print it. The statistics are null
// for growth and unsettled soups, which have no cells.
type fullRecord struct {
	record
	RLE              *string        `json:"rle"`
	Mod              *int           `json:"mod"`
	Heat             *float64       `json:"heat"`
	Volatility       *float64       `json:"volatility"`
	StrictVolatility *float64       `json:"strict_volatility"`
	Symmetry         *string        `json:"symmetry"`
	Width            *int           `json:"width"`
	Height           *int           `json:"height"`
	MaxPopulation    *int           `json:"max_population"`
	Speed            string         `json:"speed"`
	Samples          []string       `json:"samples"` // of every census
	Note             string         `json:"note"`
	Tags             []string       `json:"tags"`
	Censuses         []censusRecord `json:"censuses"`
}

// censusRecord is an object's part in one census.
type censusRecord struct {
	Census  string   `json:"census"`
	Count   uint64   `json:"count"`
	Samples []string `json:"samples"`
}

var fullRecordHeader = slices.Concat(recordHeader, []string{
	"rle", "mod", "heat", "volatility", "strict_volatility", "symmetry", "width", "height", "max_population", "speed", "samples", "note", "tags",
})

// newFullRecord decodes and measures an object.
func newFullRecord(entry *catalog.Object) (fullRecord, error) {
	r := fullRecord{
		record: newRecord(entry), Note: entry.Note, Tags: orEmpty(entry.Tags),
		Samples: []string{}, Censuses: []censusRecord{},
	}
	for _, count := range entry.Counts {
		samples := mapped(count.Samples, catalog.Soup.String)
		r.Samples = append(r.Samples, samples...)
		r.Censuses = append(r.Censuses, censusRecord{count.Census.String(), count.Count, samples})
	}
	o, err := object.Decode(entry.Rule, entry.Code)
	if errors.Is(err, object.ErrNoCells) {
		return r, nil
	} else if err != nil {
		return r, err
	}
	s := o.Stats()
	r.RLE, r.Mod, r.Symmetry, r.Speed = new(bareFile(o.Universe, o.Cells).RLE()), &s.Mod, new(string(s.Symmetry)), o.Speed()
	r.Heat, r.Volatility, r.StrictVolatility = &s.Heat, &s.Volatility, &s.StrictVolatility
	r.Width, r.Height, r.MaxPopulation = &s.Width, &s.Height, &s.MaxPopulation
	return r, nil
}

// fields returns the values under fullRecordHeader, for csvRows.add.
func (r fullRecord) fields() []any {
	return append(r.record.fields(),
		orNil(r.RLE), orNil(r.Mod), orNil(r.Heat), orNil(r.Volatility), orNil(r.StrictVolatility), orNil(r.Symmetry),
		orNil(r.Width), orNil(r.Height), orNil(r.MaxPopulation), r.Speed,
		strings.Join(r.Samples, " "), r.Note, strings.Join(r.Tags, ";"))
}

func timeOrNull(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return new(jsonTime(t))
}

func orNil[T any](p *T) any {
	if p == nil {
		return nil
	}
	return *p
}

// orEmpty makes a nil slice [] in JSON, not null.
func orEmpty[T any](s []T) []T {
	if s == nil {
		return []T{}
	}
	return s
}
