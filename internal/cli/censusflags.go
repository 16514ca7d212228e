package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/urfave/cli/v2"

	"lifezoo/engine/census"
	"lifezoo/engine/rule"
)

// censusFlags are the flags that name a census, or select among censuses.
// A nil or zero field was not given.
type censusFlags struct {
	rule     *rule.Universe
	grid     *rule.Grid // the zero Grid is "--grid plane"
	wrap     bool
	symmetry census.Symmetry
	size     size
	density  *float64
	splits   int
	limits   census.Limits
}

// optional adapts a parser to a field that is nil until its flag is given.
func optional[T any](parse func(string) (T, error)) func(string) (*T, error) {
	return func(text string) (*T, error) {
		value, err := parse(text)
		return &value, err
	}
}

func parseGrid(text string) (rule.Grid, error) {
	if strings.EqualFold(text, "plane") {
		return rule.Grid{}, nil
	}
	s, err := parseSize(text)
	if err != nil {
		return rule.Grid{}, err
	}
	return rule.NewGrid(s.width, s.height, false)
}

// flags returns the census flags with the given names, or all of them.
func (f *censusFlags) flags(names ...string) []cli.Flag {
	const category = "Census"
	wrap := boolFlag("wrap", "make the grid a torus", &f.wrap)
	wrap.Category = category
	symmetry := choiceFlag("symmetry", "the soups' symmetry `S`", &f.symmetry, census.Symmetries...)
	all := []cli.Flag{
		parsedFlag("rule", "the rule `R`, such as B36/S23, B2-a/S12, HighLife or B3/S23:P8,8", &f.rule, optional(rule.ParseUniverse)),
		symmetry,
		parsedFlag("size", "the soups' size, `WxH`", &f.size, parseSize),
		parsedFlag("density", "the share `P` of a soup's cells that are alive: 0.3, 3/80 or 30%", &f.density, optional(parseDensity)),
		parsedFlag("grid", "a grid of `WxH` with dead walls, or 'plane'", &f.grid, optional(parseGrid)),
		wrap,
		countFlag("splits", "a sweep's soups: their densities go from 0 to 1 in `N` steps", &f.splits, 1, census.MaxSplits),
		countFlag("max-generations", "unsettled if still active after `N` generations", &f.limits.Generations, 1, census.MaxGenerations),
		countFlag("max-population", "unsettled if it grows past `N` cells", &f.limits.Population, 1, census.MaxPopulation),
	}
	return slices.DeleteFunc(all, func(flag cli.Flag) bool {
		if generic, ok := flag.(*cli.GenericFlag); ok {
			generic.Category = category
		}
		return len(names) > 0 && !slices.Contains(names, flag.Names()[0])
	})
}

// given reports whether any census flag was given.
func (f *censusFlags) given() bool { return *f != censusFlags{} }

// givenGrid returns the grid that --grid or --rule names, or nil.
func (f *censusFlags) givenGrid() (*rule.Grid, error) {
	var grid *rule.Grid
	if f.grid != nil {
		grid = &rule.Grid{Width: f.grid.Width, Height: f.grid.Height, Wrap: f.wrap && f.grid.Bounded()}
	}
	if f.rule == nil || !f.rule.Grid.Bounded() {
		return grid, nil
	}
	named := f.rule.Grid
	switch {
	case grid != nil && (grid.Width != named.Width || grid.Height != named.Height):
		return nil, usagef("--grid contradicts the grid in --rule %s; give only one of them", f.rule)
	case f.wrap && !named.Wrap:
		return nil, usagef("--wrap contradicts the walls in --rule %s; a torus is :T%d,%d", f.rule, named.Width, named.Height)
	}
	return &named, nil
}

// universe returns base with the rule, the grid and the wrap that were given.
func (f *censusFlags) universe(base rule.Universe) (rule.Universe, error) {
	grid, err := f.givenGrid()
	if err != nil {
		return base, err
	}
	if f.rule != nil {
		base.Rule = f.rule.Rule
	}
	if grid != nil {
		base.Grid = *grid
	}
	if f.wrap {
		if !base.Grid.Bounded() {
			return base, usagef("--wrap needs a bounded grid; add --grid WxH")
		}
		base.Grid.Wrap = true
	}
	return base, nil
}

// census returns the census that the flags name. Its errors are usage errors.
func (f *censusFlags) census() (census.Census, error) { return f.censusOver(census.Default()) }

// censusOver is census with base's rule, grid, density and splits as the defaults.
func (f *censusFlags) censusOver(base census.Census) (c census.Census, err error) {
	c = census.Census{
		Symmetry: f.symmetry, Width: f.size.width, Height: f.size.height,
		Density: *cmp.Or(f.density, &base.Density), Splits: cmp.Or(f.splits, base.Splits), Limits: f.limits,
	}
	if c.Universe, err = f.universe(base.Universe); err != nil {
		return c, err
	}
	switch {
	case f.density != nil && c.Splits != 0:
		err = errors.New("--density contradicts --splits, which gives each soup its own density")
	case f.limits.Population != 0 && c.Grid.Bounded():
		err = errors.New("--max-population applies only on the plane, not with a bounded grid")
	default:
		c, err = c.Normalise()
	}
	if err != nil {
		return c, usageError{err}
	}
	return c, nil
}

// selector returns a test for the censuses that agree with every flag given.
func (f *censusFlags) selector() (func(census.Census) bool, error) {
	grid, err := f.givenGrid()
	return func(c census.Census) bool {
		limits := c.SoupLimits()
		return (f.rule == nil || f.rule.Rule == c.Rule) &&
			(grid == nil || *grid == c.Grid) &&
			(!f.wrap || c.Grid.Wrap) &&
			(f.symmetry == "" || f.symmetry == c.Symmetry) &&
			(f.size == size{} || f.size == size{c.Width, c.Height}) &&
			(f.density == nil || *f.density == c.Density && c.Splits == 0) &&
			(f.splits == 0 || f.splits == c.Splits) &&
			f.limits.Or(limits) == limits
	}, err
}

// censusArgs returns the fewest flags that name c.
func censusArgs(c census.Census) (args []string) {
	add := func(needed bool, words ...string) {
		if needed {
			args = append(args, words...)
		}
	}
	add(c.Rule != rule.Life, "--rule", c.Rule.String())
	add(c.Grid.Bounded(), "--grid", fmt.Sprintf("%dx%d", c.Grid.Width, c.Grid.Height))
	add(c.Grid.Wrap, "--wrap")
	add(c.Symmetry != census.C1, "--symmetry", string(c.Symmetry))
	add(!c.DefaultSize(), "--size", fmt.Sprintf("%dx%d", c.Width, c.Height))
	add(c.Splits != 0, "--splits", strconv.Itoa(c.Splits))
	add(c.Splits == 0 && !c.DefaultDensity(), "--density", strconv.FormatFloat(c.Density, 'g', -1, 64))
	add(c.Limits.Generations != 0, "--max-generations", strconv.Itoa(c.Limits.Generations))
	add(c.Limits.Population != 0, "--max-population", strconv.Itoa(c.Limits.Population))
	return args
}

// replayCommand returns the shell command that rebuilds a soup.
func replayCommand(c census.Census, soup string) string {
	args := slices.Concat([]string{soup}, censusArgs(c))
	if strings.HasPrefix(soup, "-") {
		args = append(censusArgs(c), "--", soup)
	}
	return shellCommand(append([]string{"soup"}, args...)...)
}

// shellCommand returns a lifezoo command that can be pasted into a shell.
func shellCommand(args ...string) string { return "lifezoo " + shellescape.QuoteCommand(args) }
