package cli

import (
	_ "embed" // for the templates
	"strings"
	"text/template"

	"al.essio.dev/pkg/shellescape"
	"github.com/urfave/cli/v2"

	"lifezoo/catalog/names"
	"lifezoo/engine/rule"
)

// The scripts hold all that they offer. One that asked the program on each
// keypress could be made to run the command that is being typed.
//
//go:embed completion.tmpl
var completionTemplates string

var shells = []string{"bash", "zsh", "fish"}

func completionCommand(e *env) *cli.Command {
	return &cli.Command{
		Name: "completion", Category: setup, ArgsUsage: "SHELL",
		Usage:       "print the completion script for " + oneOf(shells),
		Description: "The script completes commands, flags, their values and built-in names. Put one of these lines in your shell's start-up file.",
		UsageText: `source <(lifezoo completion bash)
source <(lifezoo completion zsh)    # after compinit
lifezoo completion fish | source`,
		Action: func(c *cli.Context) error {
			args, err := arguments(c, 1, 1)
			if err != nil {
				return err
			}
			shell, err := parseChoice(args[0], shells)
			if err != nil {
				return usagef("unknown shell %.40q: %w", args[0], err)
			}
			scripts := template.Must(template.New("").Funcs(template.FuncMap{
				"join":  func(words []string) string { return strings.Join(words, " ") },
				"quote": shellescape.Quote,
			}).Parse(completionTemplates))
			return scripts.ExecuteTemplate(e.stdout, shell, mapped(c.App.Commands, func(command *cli.Command) offer {
				return commandOffer(c.App, command)
			}))
		},
	}
}

// offer is a command or a flag, and what may follow it.
type offer struct {
	Name, Usage string
	Value       bool     // a flag takes one
	Words       []string // what the value or an argument may be
	Files       bool     // or it may be a file
	Flags       []offer
}

func commandOffer(app *cli.App, c *cli.Command) offer {
	takes := func(word string) bool { return strings.Contains(c.ArgsUsage, word) }
	o := offer{Name: c.Name, Usage: c.Usage, Files: takes("FILE") || takes("PATTERN") || takes("FOLDER")}
	switch {
	case takes("SHELL"):
		o.Words = shells
	case takes("COMMAND"):
		o.Words = mapped(app.Commands, func(c *cli.Command) string { return c.Name })
	case takes("OBJECT"):
		o.Words = mapped(names.All(rule.Life), shellName)
	}
	o.Flags = append(mapped(c.VisibleFlags(), flagOffer), offer{Name: "help", Usage: "explain the command"})
	return o
}

// shellName spells a built-in name in a way that means the same and needs no quotes.
func shellName(name string) string {
	return strings.NewReplacer(" ", "-", "'", "").Replace(strings.ToLower(name))
}

func flagOffer(f cli.Flag) offer {
	_, usage := describeFlag(f)
	// Up to the examples and the default, which also hold what zsh would need escaped.
	usage = usage[:strings.IndexAny(usage+":", ":;([")]
	o := offer{Name: f.Names()[0], Usage: strings.TrimSpace(usage), Value: takesValue(f)}
	if generic, ok := f.(*cli.GenericFlag); ok {
		values, _ := generic.Value.(choice)
		o.Words, o.Files = values.words, generic.TakesFile
	}
	return o
}
