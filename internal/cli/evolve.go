package cli

import (
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"lifezoo/engine/census"
	"lifezoo/engine/patfile"
	"lifezoo/search/ash"
)

type evolveOptions struct {
	census      censusFlags
	generations int
	out         destination
}

func evolveCommand(e *env) *cli.Command {
	var o evolveOptions
	return &cli.Command{
		Name: "evolve", Category: finding, ArgsUsage: "PATTERN",
		Usage: "run a pattern on, or convert it to another format",
		Description: `Writes the pattern as it is some generations on, as a pattern file or a picture.
			A GIF shows the whole run. With no generations it only converts.` + patternHelp,
		UsageText: `lifezoo evolve acorn --generations 5206 --out ash.png
lifezoo evolve breeder.lif --out breeder.rle
lifezoo evolve glider --grid 8x8 --wrap --generations 32 --out lap.gif`,
		Flags: slices.Concat(
			[]cli.Flag{countFlag("generations", "run for `N` generations (default: 0)", &o.generations, 0, census.MaxGenerations)},
			o.out.flags("write to `FILE`, gzipped if it ends in .gz (default: standard output)", renderFormats...),
			o.census.flags(universeFlags...)),
		Action: func(c *cli.Context) error {
			args, err := arguments(c, 1, 1)
			if err != nil {
				return err
			}
			return e.evolve(&o, args[0])
		},
	}
}

func (e *env) evolve(o *evolveOptions, arg string) error {
	if err := e.settleFormat(&o.out); err != nil {
		return err
	}
	if err := e.checkOut(o.out.path); err != nil {
		return err
	}
	f, err := e.readPattern(arg, &o.census)
	if err != nil {
		return err
	}
	r := rendering{File: f, Start: f.Cells, Generations: o.generations}
	if o.generations > 0 {
		w, err := ash.EvolveWorld(e.ctx, e.kernel, f.Universe, f.Cells, o.generations)
		if err != nil {
			return err
		}
		r.Comments = append(r.Comments, "Run for "+counted(o.generations, "generation")+".")
		if o.out.format == formatRLE {
			return e.writeTo(&o.out, func(out io.Writer) error { return patfile.WriteRows(out, r.File, w.Box(), w.Rows()) })
		}
		r.Cells = w.Cells()
	}
	return e.render(&o.out, r)
}
