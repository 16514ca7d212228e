package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"lifezoo/catalog"
	"lifezoo/catalog/names"
	"lifezoo/engine/census"
	"lifezoo/internal/gallery"
)

func (e *env) exportGallery(d destination, s selection) error {
	if s.count > gallery.MaxObjects {
		return fmt.Errorf("a gallery holds at most %s objects, not %s; add a filter or --limit", grouped(gallery.MaxObjects), grouped(s.count))
	}
	soups, err := e.soupsSearched()
	if err != nil {
		return err
	}
	if d.path == "" {
		d.path = "gallery"
	}
	if !d.stdout() && (d.folder() || formatOfPath(d.path) != formatHTML) {
		if err := e.makeFolder(d.path); err != nil {
			return err
		}
		if d.path = filepath.Join(d.path, "index.html"); !replaceable(d.path, gallery.IsGallery) {
			return fmt.Errorf("%s is not a gallery, so it is kept; move it, or choose another folder", d.path)
		}
	}
	censuses := make(map[census.Census]gallery.Census, len(soups))
	var searched []gallery.Census
	for c, n := range soups {
		censuses[c] = gallery.Census{Name: c.String(), Soups: n}
		if q := s.query; !s.named && cmp.Or(q.Rule, c.Rule) == c.Rule && (q.Census == nil || q.Census(c)) {
			searched = append(searched, censuses[c])
		}
	}
	slices.SortFunc(searched, func(a, b gallery.Census) int { return cmp.Compare(a.Name, b.Name) })
	prepare := func(entry *catalog.Object) (gallery.Entry, error) {
		x, err := newExhibit(entry)
		if err != nil {
			return gallery.Entry{}, err
		}
		return x.galleryEntry(censuses), nil
	}
	err = e.writeTo(&d, func(w io.Writer) error {
		page := gallery.NewWriter(w)
		if err := prepareEach(s, prepare, page.Add); err != nil {
			return err
		}
		return page.Close(searched)
	})
	if err == nil && !d.stdout() {
		e.notice("Wrote a gallery of %s. Open %s in a browser.", counted(s.count, "object"), d.path)
	}
	return err
}

func (x exhibit) galleryEntry(censuses map[census.Census]gallery.Census) gallery.Entry {
	entry := gallery.Entry{
		Summary: x.Summary, Code: x.Code, Name: x.CommonName(), Tags: x.Tags,
		Aliases:  slices.Concat(x.Aliases, names.Aliases(x.Rule, x.Code)),
		Universe: x.universe, FirstSeen: x.FirstSeen, Cells: x.cells,
		Details: gallery.Details{
			Facts: x.facts(), Note: x.Note, FirstSoup: x.First.Soup.String(), Replay: x.replay(), Address: x.address(),
		},
	}
	if builtIn := names.Of(x.Rule, x.Code); builtIn != entry.Name && builtIn != "" {
		entry.Aliases = append(entry.Aliases, builtIn)
	}
	for _, c := range x.Counts {
		// A census that began after the totals were read has no size yet.
		entry.Counts = append(entry.Counts, gallery.Count{Census: cmp.Or(censuses[c.Census], gallery.Census{Name: c.Census.String()}), Count: c.Count})
	}
	if len(x.cells) > 0 {
		file := bareFile(x.universe, x.cells)
		file.Name = cmp.Or(entry.Name, shortCode(x.Code))
		entry.RLE = file.RLE()
	}
	if x.periodic != nil {
		entry.Stator, entry.Shift = x.periodic.Stator(), x.periodic.Shift
	}
	return entry
}
