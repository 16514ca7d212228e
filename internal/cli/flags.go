package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

// The functions here bind a flag to a variable. What the variable holds
// beforehand is the default, which help shows unless it is zero. A word between
// backquotes in usage names the value. Context.IsSet tells whether a flag was given.

// setter adapts a function to the library's flag values.
type setter func(text string) error

func (s setter) Set(text string) error { return s(text) }
func (s setter) String() string        { return "" }

// parsedFlag is a flag whose value parse reads. Its errors become usage errors.
func parsedFlag[T any](name, usage string, to *T, parse func(string) (T, error)) *cli.GenericFlag {
	return &cli.GenericFlag{Name: name, Usage: usage, Value: setter(func(text string) (err error) {
		*to, err = parse(text)
		return err
	})}
}

func boolFlag(name, usage string, to *bool) *cli.BoolFlag {
	return &cli.BoolFlag{Name: name, Usage: usage, Destination: to, DisableDefaultText: true}
}

// textFlag takes any text, even none.
func textFlag(name, usage string, to *string) *cli.GenericFlag {
	f := parsedFlag(name, usage, to, func(text string) (string, error) { return text, nil })
	f.DefaultText = *to
	return f
}

// textsFlag may be repeated, and collects its values as they are, commas included.
func textsFlag(name, usage string, to *[]string) *cli.GenericFlag {
	return parsedFlag(name, usage, to, func(text string) ([]string, error) { return append(*to, text), nil })
}

// fileFlag takes a path. An empty one, as from an unset shell variable, is refused.
func fileFlag(name, usage string, to *string) *cli.GenericFlag {
	f := parsedFlag(name, usage, to, func(text string) (string, error) {
		if text == "" {
			return "", errors.New("the name is empty")
		}
		return text, nil
	})
	f.TakesFile = true
	return f
}

// countFlag takes a count from least to most.
func countFlag[T int | uint64](name, usage string, to *T, least, most T) *cli.GenericFlag {
	f := parsedFlag(name, usage, to, func(text string) (T, error) {
		n, err := parseCount(text)
		if err == nil && (n < uint64(least) || n > uint64(most)) {
			err = fmt.Errorf("it must be from %s to %s", grouped(least), grouped(most))
		}
		return T(n), err
	})
	if *to != 0 {
		f.DefaultText = grouped(*to)
	}
	return f
}

// choice is the value of a flag that takes one of a few words, which
// completion offers.
type choice struct {
	cli.Generic
	words []string
}

// choiceFlag takes one of the words, in any letter case. Help lists them.
func choiceFlag[T ~string](name, usage string, to *T, choices ...T) *cli.GenericFlag {
	words := wordsOf(choices)
	f := parsedFlag(name, usage+": "+oneOf(words), to, func(text string) (T, error) { return parseChoice(text, choices) })
	f.Value, f.DefaultText = choice{f.Value, words}, string(*to)
	return f
}

func parseChoice[T ~string](text string, choices []T) (T, error) {
	for _, c := range choices {
		if strings.EqualFold(strings.TrimSpace(text), string(c)) {
			return c, nil
		}
	}
	return "", errors.New("use " + oneOf(wordsOf(choices)))
}

func wordsOf[T ~string](choices []T) []string {
	return mapped(choices, func(c T) string { return string(c) })
}

// The formats of commands that print data.
const (
	formatTable = "table"
	formatJSON  = "json"
	formatCSV   = "csv"
)

// formatFlag is --format. The first of the formats is the default.
func formatFlag(to *string, formats ...string) *cli.GenericFlag {
	*to = formats[0]
	return choiceFlag("format", "the output `FORMAT`", to, formats...)
}
