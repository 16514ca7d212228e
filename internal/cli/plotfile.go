package cli

import (
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"lifezoo/internal/picture"
)

// plotFile is the value of --plot. Its path is empty if the flag was not given.
type plotFile struct {
	path   string
	format picture.Format
}

// plotFlag is --plot. Check the path with env.checkOut before long work.
func plotFlag(usage string, to *plotFile) cli.Flag {
	f := parsedFlag("plot", usage+" in a .png or .svg `FILE`", to, func(path string) (plotFile, error) {
		format, err := parseChoice(strings.TrimPrefix(filepath.Ext(path), "."), []picture.Format{picture.PNG, picture.SVG})
		if err != nil {
			err = errors.New("the name must end in .png or .svg")
		}
		return plotFile{path, format}, err
	})
	f.TakesFile = true
	return f
}

// writePlots draws plots one above the other, and says where.
func (e *env) writePlots(file plotFile, plots ...picture.Plot) error {
	err := e.writeOut(file.path, func(w io.Writer) error { return picture.WritePlots(w, file.format, plots...) })
	if err == nil {
		e.notice("Wrote %s.", file.path)
	}
	return err
}
