package cli

import (
	"cmp"
	"runtime"
	"slices"

	"lifezoo/catalog"
)

// selection is the objects to export.
type selection struct {
	count int
	named bool // on the command line, so that none may be left out
	query catalog.Query
	each  func(visit func(*catalog.Object) error) error
}

func single(entry *catalog.Object) selection {
	return selection{count: 1, each: func(visit func(*catalog.Object) error) error { return visit(entry) }}
}

func (e *env) selectObjects(o *exportOptions, args []string) (s selection, err error) {
	if s.query, err = o.filters.query(); err != nil {
		return s, err
	}
	s.query.Sort, s.query.Reverse, s.query.Limit = o.sort, o.reverse, o.limit
	if len(args) > 0 {
		return e.selectNamed(o, args, s.query)
	}
	probe := s.query
	probe.Limit = 1
	if _, s.count, err = e.catalogue().List(e.ctx, probe); err != nil {
		return s, err
	}
	s.count = min(s.count, cmp.Or(o.limit, s.count))
	if s.count <= 1 { // keep it one, even if a search adds more meanwhile
		s.query.Limit = 1
	}
	s.each = func(visit func(*catalog.Object) error) error { return e.catalogue().Each(e.ctx, s.query, visit) }
	return s, nil
}

// selectNamed returns the objects named, once each. Filters other than --rule
// keep only those that the catalogue holds and that pass.
func (e *env) selectNamed(o *exportOptions, args []string, q catalog.Query) (selection, error) {
	var entries []*catalog.Object
	wanted := map[catalog.Key]bool{}
	for _, arg := range args {
		entry, _, err := e.findObject(arg, &o.filters.census)
		if err != nil {
			return selection{}, err
		}
		if key := (catalog.Key{Rule: entry.Rule, Code: entry.Code}); !wanted[key] {
			wanted[key], entries = true, append(entries, entry)
		}
	}
	others := o.filters
	if others.census.rule = nil; others.given() || q.Sort != "" {
		entries, q.Limit = nil, 0
		err := e.catalogue().Each(e.ctx, q, func(entry *catalog.Object) error {
			if wanted[catalog.Key{Rule: entry.Rule, Code: entry.Code}] {
				entries = append(entries, entry)
			}
			return nil
		})
		if err != nil {
			return selection{}, err
		}
		if missing := len(wanted) - len(entries); missing > 0 {
			e.notice("Left out %s that the catalogue lacks or the filters reject.", counted(missing, "object"))
		}
	} else if q.Reverse {
		slices.Reverse(entries)
	}
	entries = entries[:min(len(entries), cmp.Or(o.limit, len(entries)))]
	return selection{len(entries), true, q, func(visit func(*catalog.Object) error) error {
		for _, entry := range entries {
			if err := visit(entry); err != nil {
				return err
			}
		}
		return nil
	}}, nil
}

func (s selection) exhibits(visit func(exhibit) error) error {
	return prepareEach(s, newExhibit, visit)
}

// prepareEach visits, in order, what prepare makes of each object. Decoding and
// measuring are most of an export's work, so prepare runs on every core.
func prepareEach[T any](s selection, prepare func(*catalog.Object) (T, error), visit func(T) error) error {
	const batchBytes = 4 << 10 // of codes, so that few large objects are held at once
	type prepared struct {
		all []T
		err error
	}
	var (
		queue []chan prepared
		batch []*catalog.Object
		bytes int
	)
	// flush starts on the batch, and then visits the oldest until so many are left.
	flush := func(left int) error {
		done := make(chan prepared, 1)
		go func(entries []*catalog.Object) {
			p := prepared{all: make([]T, len(entries))}
			for i := 0; i < len(entries) && p.err == nil; i++ {
				p.all[i], p.err = prepare(entries[i])
			}
			done <- p
		}(batch)
		for queue, batch, bytes = append(queue, done), nil, 0; len(queue) > left; queue = queue[1:] {
			p := <-queue[0]
			for i := 0; i < len(p.all) && p.err == nil; i++ {
				p.err = visit(p.all[i])
			}
			if p.err != nil {
				return p.err
			}
		}
		return nil
	}
	err := s.each(func(entry *catalog.Object) error {
		if batch, bytes = append(batch, entry), bytes+len(entry.Code); bytes < batchBytes {
			return nil
		}
		return flush(2 * runtime.GOMAXPROCS(0))
	})
	if err != nil {
		return err
	}
	return flush(0)
}
