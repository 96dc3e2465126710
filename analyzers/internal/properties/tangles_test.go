package properties

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/checker"
)

var tangles = flag.Int("tangles", 24, "how many random packages of each language to lint")

// Nobody writes such programs, but somebody writes each of their parts.
func TestRandomProgramsAreAnalysedAlike(t *testing.T) {
	for name, language := range map[string]language{"mutexes": knots, "redis": leases} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{"seed0/tangle.go": "package tangle\n\n" + language.base}
			for seed := 1; seed <= *tangles; seed++ {
				files[fmt.Sprintf("seed%d/tangle.go", seed)] = language.program(seed)
			}
			pkgs := load(t, writeModule(t, files), "./...")
			findings := lint(t, language.rules, pkgs, nil)
			if len(findings) == 0 {
				t.Fatal("the programs have no findings to compare")
			}
			if again := lint(t, language.rules, pkgs, &checker.Options{Sequential: true}); !slices.Equal(again, findings) {
				compare(t, count(again, describe), count(findings, describe))
				t.Fatal("the findings or their order changed")
			}
		})
	}
}

// A language describes random packages. Each imports an earlier one as "lower".
type language struct {
	rules []string
	// base is the first package, and header begins all the others.
	base, header string
	// function is written once for each "step" of the grammar, which is its name.
	function string
	// grammar lists what each {name} can become. The first choice of each ends the recursion.
	grammar map[string][]string
}

func (l language) program(seed int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "package tangle\n\nimport lower \"fixtures/seed%d\"\n%s", seed/2, l.header)
	random := seeded(seed)
	for _, name := range l.grammar["step"] {
		text.WriteString(l.expand(random, fmt.Sprintf(l.function, name), 0))
	}
	return text.String()
}

var placeholder = regexp.MustCompile(`\{[a-z]+\}`)

func (l language) expand(random *rand.Rand, text string, depth int) string {
	const maxDepth = 9
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		choices := l.grammar[strings.Trim(name, "{}")]
		if depth >= maxDepth && name != "{var}" {
			choices = choices[:1]
		}
		return l.expand(random, choices[random.IntN(len(choices))], depth+1)
	})
}
