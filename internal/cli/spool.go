package cli

import (
	"bytes"
	"io"
	"os"
)

// spoolMemory is how much a spool holds before it turns to a temporary file.
const spoolMemory = 1 << 20

// spool collects text in flat memory. Where no file can be written, as on a
// full disk, it keeps it in memory instead.
type spool struct {
	file   *os.File
	size   int64 // of what is in the file
	recent bytes.Buffer
}

func (s *spool) add(line string) { _, _ = s.Write([]byte(line + "\n")) }

// Write never fails.
func (s *spool) Write(text []byte) (int, error) {
	before := s.recent.Len()
	if s.recent.Write(text); s.recent.Len()/spoolMemory != before/spoolMemory {
		s.spill()
	}
	return len(text), nil
}

func (s *spool) spill() {
	if s.file == nil {
		file, err := os.CreateTemp("", "lifezoo-")
		if err != nil {
			return
		}
		os.Remove(file.Name()) // so that a kill leaves nothing; Windows allows it only in close
		s.file = file
	}
	if n, err := s.file.WriteAt(s.recent.Bytes(), s.size); err == nil {
		s.size += int64(n)
		s.recent.Reset()
	}
}

// reader returns all the text so far.
func (s *spool) reader() io.Reader {
	return io.MultiReader(io.NewSectionReader(s.file, 0, s.size), bytes.NewReader(s.recent.Bytes()))
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}
