package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"lifezoo/catalog/haul"
	"lifezoo/engine/census"
)

// Gain is what a haul or a merged file added.
type Gain struct {
	Soups    uint64   // newly recorded
	Skipped  uint64   // recorded already
	Objects  uint64   // in the newly recorded soups
	Distinct int      // objects that the catalogue did not hold
	New      []string // their codes, shortest first; from Record only
}

// Record commits a haul's counts and soups together, counting no soup twice. A
// search calls it with each new tally and the same Started. It does not change
// h, and after an error it can safely be called again, with more soups or the same.
// A haul with no soups records nothing, but creates the file and proves it writable.
func (c *Catalog) Record(ctx context.Context, h *haul.Haul) (Gain, error) {
	s := haulSource(h)
	s.listNew = true
	if err := c.admit(ctx, []*source{s}, true); err != nil {
		return Gain{}, err
	} else if s.err != nil {
		return Gain{}, s.err
	}
	return s.gain, nil
}

// Format is a kind of file that Merge takes.
type Format string

// The formats.
const (
	CatalogFile Format = "catalogue"
	HaulFile    Format = "haul"
	LogFile     Format = "apgsearch"
)

// Merged is what became of one file.
type Merged struct {
	Path   string
	Format Format
	Gain
	Haul *haul.Haul // without its tally; nil for a catalogue
	Err  error      // why none of it went in; it names the file
}

// Merge adds catalogues, hauls and apgsearch logs, each whole or not at all, and
// reports on each once that is settled. A bad file does not stop the others:
// the error returned is one that would stop them all. Neither the order of files
// nor merging one again changes the result.
func (c *Catalog) Merge(ctx context.Context, paths []string, report func(Merged)) error {
	// Hauls share commits, because each commit waits for the disk.
	const maxFiles, maxFinds = 1000, 300_000
	var (
		files []Merged
		batch []*source
		finds int
	)
	for i, path := range paths {
		if err := ctx.Err(); err != nil {
			return err
		}
		file := Merged{Path: path}
		s, size, release := c.openSource(ctx, &file)
		files, batch, finds = append(files, file), append(batch, s), finds+size
		if file.Format != CatalogFile && len(batch) < maxFiles && finds < maxFinds && i < len(paths)-1 {
			continue
		}
		err := c.admit(ctx, batch, false)
		release()
		for j, s := range batch {
			if s.err != nil {
				files[j].Err = blame(files[j].Path, s.err)
			} else if files[j].Gain = s.gain; !s.committed {
				break
			}
			report(files[j])
		}
		if err != nil {
			return err
		}
		files, batch, finds = nil, nil, 0
	}
	return nil
}

// openSource reads a file as far as it must, and says how many objects that keeps in memory.
func (c *Catalog) openSource(ctx context.Context, m *Merged) (s *source, size int, release func()) {
	release = func() {}
	if IsCatalog(m.Path) {
		m.Format = CatalogFile
		f, err := (&Catalog{Path: m.Path, Timeout: c.Timeout, Waiting: c.Waiting}).snapshot(ctx)
		if err != nil {
			return &source{err: err}, 0, release
		}
		if err := f.Load(ctx); err != nil {
			return &source{err: err}, 0, f.Close
		}
		s = catalogSource(newView(f))
		s.err = f.Err()
		return s, 0, f.Close
	}
	h, err := haul.ReadFile(m.Path)
	if errors.Is(err, haul.ErrFormat) {
		err = fmt.Errorf("%w, nor a catalogue", err)
	}
	if err != nil {
		return &source{err: err}, 0, release
	}
	m.Format = map[bool]Format{false: HaulFile, true: LogFile}[h.Imported]
	heading := *h
	heading.Tally, m.Haul = nil, &heading
	return haulSource(h), len(h.Tally.Finds), release
}

// errRefused abandons a commit that a bad source has half changed.
var errRefused = errors.New("a source was refused")

// admit commits sources in order, as many at a time as it can, and sets the
// gain or the err of each. It lets go of the file to search, and then plans
// afresh, since another process may have committed meanwhile.
func (c *Catalog) admit(ctx context.Context, sources []*source, live bool) error {
	work := ctx
	if live {
		work = context.WithoutCancel(ctx) // an interrupted search still commits
	}
	for sources = slices.Clone(sources); ; {
		sources = slices.DeleteFunc(sources, func(s *source) bool { return s.err != nil || s.committed })
		if len(sources) == 0 {
			return work.Err()
		}
		var (
			done    int
			missing []term
		)
		err := c.update(ctx, work, func(w *writer) error {
			for w.live, w.maySpill = live, !live; done < len(sources) && !w.spilled; done++ {
				s := sources[done]
				var courses map[string]*course
				if courses, missing = w.plan(s); missing != nil {
					break
				}
				if err := w.absorb(s, courses); err != nil {
					if w.Err() == nil && work.Err() == nil {
						s.err, err = err, errRefused
					}
					return err
				}
			}
			return nil
		})
		if errors.Is(err, errRefused) {
			continue
		} else if err != nil {
			return err
		}
		for _, s := range sources[:done] {
			s.committed = true
		}
		if missing != nil {
			if err := c.searchAgain(ctx, sources[done], missing); ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				sources[done].err = err
			}
		}
	}
}

func (c *Catalog) searchAgain(ctx context.Context, s *source, missing []term) error {
	if c.Search == nil {
		return errors.New("some of its soups are recorded already, and there is no way to search them again")
	}
	if s.searched == nil {
		s.searched = map[string][]*census.Tally{}
	}
	for _, t := range missing {
		cen, err := census.Parse(t.seed.Census)
		if err != nil {
			return err
		}
		tally, err := c.Search(ctx, cen, t.seed.Seed, t.spans)
		if err != nil {
			return err
		} else if !slices.Equal(tally.Spans, t.spans) {
			return errors.New("the search of the overlap did not cover it")
		}
		s.searched[t.seed.key()] = append(s.searched[t.seed.key()], tally)
	}
	return nil
}
