package catalog

import (
	"iter"
	"strings"
)

// An apgsearch log's counts are kept while they stand, so that they can be
// taken away again exactly. They are cut into parts, because a large value
// would be read and rewritten with every record in its page.
const logPart = 1000

func encodeLog(finds []find) string {
	var counts encoder
	for _, f := range finds {
		counts.text(f.code)
		counts.number(f.Count)
	}
	return encodeNumbers(uint64(len(counts))) + string(counts)
}

// decodeLog ranges over codes and their counts.
func decodeLog(log string) iter.Seq2[string, uint64] {
	return func(yield func(string, uint64) bool) {
		in := decoder{rest: log}
		for in.number(); in.rest != "" && !in.short; {
			if !yield(in.text(), in.number()) {
				return
			}
		}
	}
}

func logKey(id RunID, part int) string {
	return id.key(logTable) + string(appendRank(nil, uint64(part)))
}

// log returns a run's encoded log, or "" unless it is all there.
func (v *view) log(id RunID) string {
	var log strings.Builder
	for part := 0; v.get(logKey(id, part)) != ""; part++ {
		log.WriteString(v.get(logKey(id, part)))
	}
	in := decoder{rest: log.String()}
	if in.length(); in.short {
		return ""
	}
	return log.String()
}

// putLog stores a run's encoded log, or deletes it if that is "".
func (w *writer) putLog(id RunID, log string) {
	for part := 0; log != "" || w.get(logKey(id, part)) != ""; part++ {
		size := min(len(log), logPart)
		w.put(logKey(id, part), log[:size])
		log = log[size:]
	}
}
