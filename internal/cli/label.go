package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"lifezoo/catalog"
	"lifezoo/catalog/names"
	"lifezoo/engine/object"
	"lifezoo/engine/rule"
	"lifezoo/internal/safetext"
)

type labelOptions struct {
	census censusFlags
	edit   catalog.Edit
	list   string
}

func labelCommand(e *env) *cli.Command {
	var o labelOptions
	anyText := optional(func(text string) (string, error) { return text, nil })
	tagFlag := func(name, usage string, to *[]string) cli.Flag {
		return parsedFlag(name, usage, to, func(text string) ([]string, error) {
			if text = strings.TrimSpace(text); text == "" {
				return nil, errors.New("the tag is empty")
			}
			return append(*to, text), nil
		})
	}
	return &cli.Command{
		Name: "label", Category: keeping, ArgsUsage: "OBJECT",
		Usage: "give an object your own name, note and tags",
		Description: `Your name for an object is shown in place of the built-in one, and works wherever a code does.
			Labels outlive searches and merges. A label for an object that the catalogue lacks waits until it is found.`,
		UsageText: `lifezoo label xp3_4hh186z07 --name "my first p3" --tag favourite
lifezoo label pulsar --note "found on a Sunday" --untag unchecked
lifezoo label --import names.txt`,
		Flags: append([]cli.Flag{
			parsedFlag("name", "call it `TEXT`; \"\" removes your name", &o.edit.Name, optional(parseName)),
			parsedFlag("note", "replace its note with `TEXT`; \"\" removes it", &o.edit.Note, anyText),
			tagFlag("tag", "add the tag `T`; may be repeated", &o.edit.Tag),
			tagFlag("untag", "remove the tag `T`; may be repeated", &o.edit.Untag),
			fileFlag("import", "name many objects from a `FILE` of 'code name' lines, or - for standard input", &o.list),
		}, o.census.flags("rule")...),
		Action: func(c *cli.Context) error {
			edits := o.edit.Name != nil || o.edit.Note != nil || len(o.edit.Tag)+len(o.edit.Untag) > 0
			if o.list != "" {
				if edits || c.Args().Present() {
					return usagef("--import takes every object and name from its file; give no OBJECT, --name, --note or tags")
				}
				return e.importNames(&o)
			}
			args, err := arguments(c, 1, 1)
			if err != nil {
				return err
			}
			if !edits {
				return usagef("label needs --name, --note, --tag or --untag; 'lifezoo show' shows an object's label")
			}
			return e.label(&o, args[0])
		},
	}
}

func parseName(text string) (string, error) {
	text = strings.TrimSpace(text)
	if kindOf(strings.ToLower(text)) != "" {
		return "", errors.New("that is a code, so it could not serve as a name")
	}
	return text, nil
}

// checkName keeps a built-in name from coming to mean another object, and warns of one that the owner has used already.
func (e *env) checkName(edit catalog.Edit) error {
	if edit.Name == nil || *edit.Name == "" {
		return nil
	}
	if code, ok := names.Code(edit.Rule, *edit.Name); ok && code != edit.Code {
		return fmt.Errorf("%q is the common name of %s; choose another", *edit.Name, code)
	}
	own, err := e.ownNames(edit.Rule)
	for code, name := range own {
		if code != edit.Code && names.Key(name) == names.Key(*edit.Name) {
			e.notice("%s is also called %q, so commands will need their codes to tell them apart.", shortCode(code), name)
			break
		}
	}
	return err
}

func (e *env) label(o *labelOptions, text string) error {
	entry, _, err := e.findObject(text, &o.census)
	if err != nil {
		return err
	}
	o.edit.Key = catalog.Key{Rule: entry.Rule, Code: entry.Code}
	if err := e.checkName(o.edit); err != nil {
		return err
	}
	held, err := e.catalogue().Label(e.ctx, o.edit)
	if err != nil {
		return err
	}
	if !held[0] {
		e.notice("The catalogue does not hold %s yet. The label waits until it is found or added.", shortCode(entry.Code))
		return nil
	}
	after, err := e.entriesOf([]catalog.Key{o.edit.Key})
	if err != nil {
		return err
	}
	e.printLabel(after[0])
	return nil
}

func (e *env) printLabel(o *catalog.Object) {
	const indent = "        "
	e.printf("%s in %s\n", e.stdout.styled(bold, shortCode(o.Code)), o.Rule)
	for _, field := range [][2]string{{"Name", o.CommonName()}, {"Note", o.Note}, {"Tags", strings.Join(o.Tags, ", ")}} {
		if field[1] != "" {
			text := wrap(safetext.Lines(field[1]), e.stdout.width()-len(indent))
			e.printf("  %s  %s\n", field[0], strings.ReplaceAll(text, "\n", "\n"+indent))
		}
	}
}

func (e *env) importNames(o *labelOptions) error {
	r := rule.Life
	if o.census.rule != nil {
		r = o.census.rule.Rule
	}
	entries, err := readInput(e, o.list, names.ReadList)
	if err != nil {
		return err
	}
	edits, err := e.namingEdits(r, entries)
	if err != nil {
		return fmt.Errorf("%s: %w", inputName(o.list), err)
	}
	before, err := e.ownNames(r)
	if err != nil {
		return err
	}
	held, err := e.catalogue().Label(e.ctx, edits...)
	if err != nil {
		return err
	}
	waiting := 0
	for i, edit := range edits {
		if !held[i] {
			waiting++
		}
		if old := before[edit.Code]; old != "" && old != *edit.Name {
			e.notice("%s was %q, and is now %q.", shortCode(edit.Code), old, *edit.Name)
		}
	}
	e.printf("Named %s in %s", counted(len(edits), "object"), r)
	if waiting > 0 {
		e.printf(", %s of them not in the catalogue yet", grouped(waiting))
	}
	e.printf(".\n")
	return nil
}

// namingEdits checks a list's codes in r, and makes them canonical. A code keeps its first name.
func (e *env) namingEdits(r rule.Rule, entries []names.Entry) (edits []catalog.Edit, err error) {
	seen := map[string]names.Entry{}
	for _, entry := range entries {
		if entry.Rule != "" && entry.Rule != r.String() {
			if own, _ := rule.Parse(entry.Rule); own != r {
				return nil, fmt.Errorf("line %d: its rule is %.40q, not %s; import one --rule at a time", entry.Line, entry.Rule, r)
			}
		}
		if kind := kindOf(entry.Code); kind != object.Growth && kind != object.Unsettled {
			o, err := object.Decode(r, entry.Code)
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", entry.Line, err)
			}
			entry.Code = o.Code
		}
		if earlier, ok := seen[entry.Code]; !ok {
			seen[entry.Code] = entry
			edits = append(edits, catalog.Edit{Key: catalog.Key{Rule: r, Code: entry.Code}, Name: &entry.Name})
		} else if earlier.Name != entry.Name {
			e.notice("Skipped line %d: line %d already calls %s %q.", entry.Line, earlier.Line, shortCode(entry.Code), earlier.Name)
		}
	}
	return edits, nil
}

// kindOf returns "" for what is no code.
func kindOf(code string) object.Kind {
	if kind, ok := object.KindOf(code); ok {
		return kind
	}
	return ""
}

// ownNames returns the owner's names in a rule by code, even for objects not found yet.
func (e *env) ownNames(r rule.Rule) (map[string]string, error) {
	all, err := e.catalogue().Names(e.ctx)
	own := map[string]string{}
	for _, named := range all {
		if named.Rule == r && own[named.Code] == "" {
			own[named.Code] = named.Name
		}
	}
	return own, err
}
