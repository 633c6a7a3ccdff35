package diff

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/apphook/apphook/hook/application"
	"github.com/apphook/apphook/hook/settings"
	"github.com/apphook/apphook/internal/snapshot"
	"github.com/apphook/apphook/internal/terminal"
)

// tally counts what other settings would do to the Applications of one profile.
type tally struct {
	apps, roll, behind, rollAtFull, reroute int
}

// Fleet says what other settings would do to Applications: a line for each that would
// roll or be refused, and then a table with a row for each profile.
func Fleet(fleet []*snapshot.Snapshot, platform *settings.Settings) string {
	var text strings.Builder
	say := func(s *snapshot.Snapshot, format string, args ...any) {
		text.WriteString(terminal.Line(s.Parent.GetNamespace()+"/"+s.Parent.GetName()+": "+fmt.Sprintf(format, args...)) + "\n")
	}
	pushed, tallies, rolls := pushedToAll(platform), map[*settings.Profile]tally{}, 0
	for _, s := range fleet {
		effects, err := effectsOn(s, platform, pushed)
		if err != nil {
			say(s, "left out, because the hook cannot read it: %v", err)
			continue
		}
		effect, profile := effects[0], platform.ProfileFor(s.Parent.GetNamespace())
		if effect.Rolls {
			say(s, "Pods would roll.")
		}
		if effect.Refusal != nil {
			say(s, "would be refused: %v", effect.Refusal)
		}
		t := tallies[profile]
		tallies[profile] = tally{t.apps + 1, t.roll + one(effect.Rolls), t.behind + one(effect.Behind), t.rollAtFull + one(effects[1].Rolls), t.reroute + one(effect.Reroutes)}
		rolls += one(effect.Rolls)
	}
	writeTallies(&text, platform.Profiles, tallies)
	_, _ = fmt.Fprintf(&text, "%d of %d Applications would roll.\n", rolls, len(fleet))
	for i := range platform.Profiles {
		if p := &platform.Profiles[i]; p.Push.Percent > 0 && p.Push.Revision != p.Revision() {
			text.WriteString(terminal.Line(fmt.Sprintf("The push of %s does nothing: it names revision %q, and the profile's is %q.", p.Name, p.Push.Revision, p.Revision())) + "\n")
		}
	}
	return text.String()
}

func effectsOn(s *snapshot.Snapshot, platforms ...*settings.Settings) ([]application.Effect, error) {
	request, err := s.Request()
	if err != nil {
		return nil, err
	}
	return application.EffectsOf(request, platforms...)
}

func pushedToAll(platform *settings.Settings) *settings.Settings {
	pushed := *platform
	pushed.Profiles = slices.Clone(platform.Profiles)
	for i := range pushed.Profiles {
		pushed.Profiles[i].Push = settings.Push{Revision: pushed.Profiles[i].Revision(), Percent: 100}
	}
	return &pushed
}

func writeTallies(text *strings.Builder, profiles []settings.Profile, tallies map[*settings.Profile]tally) {
	table := tabwriter.NewWriter(text, 0, 0, 3, ' ', 0)
	row := func(name, revision string, t tally) {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\t%d\t%d\n", name, revision, t.apps, t.roll, t.behind, t.rollAtFull, t.reroute)
	}
	_, _ = fmt.Fprintln(table, "PROFILE\tREVISION\tAPPLICATIONS\tROLL\tSTAY BEHIND\tROLL AT 100%\tNEW ROUTES")
	for i := range profiles {
		row(profiles[i].Name, profiles[i].Revision(), tallies[&profiles[i]])
	}
	if others, found := tallies[nil]; found {
		row("<none>", "<none>", others)
	}
	_ = table.Flush() // A Builder cannot fail.
}

func one(is bool) int {
	if is {
		return 1
	}
	return 0
}
