package lockkey

import (
	"slices"

	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/summary"
	"github.com/locklint/locklint/analyzers/internal/redis/term"
)

// An index files the package's sites so that those which may share a key are
// found without looking at the rest.
type index map[shelf][]*summary.Site

type shelf struct {
	verb     command.Verb
	template term.Template
	// A template that says nothing is narrowed to the methods of one type, or
	// to the keys that come from one function.
	receiver, source string
}

func shelves(site *summary.Site, verb command.Verb) []shelf {
	if site.Template.Distinct() {
		return []shelf{{verb: verb, template: site.Template}}
	}
	found := []shelf{{verb: verb, template: site.Template, receiver: nameOf(site).receiverType}}
	for _, key := range site.Resolved.Alternatives() {
		key.Contains(func(part *term.Term) bool {
			if part.Kind == term.Param || part.Kind == term.Opaque && part.Name != "" {
				found = append(found, shelf{verb: verb, template: site.Template, source: part.Name})
			}
			return false
		})
	}
	return found
}

func (x index) add(site *summary.Site) {
	for _, s := range shelves(site, site.Verb) {
		if sites := x[s]; len(sites) == 0 || sites[len(sites)-1] != site {
			x[s] = append(sites, site)
		}
	}
}

// near returns the sites with one of the verbs that are filed with site.
func (x index) near(site *summary.Site, verbs []command.Verb) []*summary.Site {
	var found []*summary.Site
	seen := map[*summary.Site]bool{}
	for _, verb := range verbs {
		for _, s := range shelves(site, verb) {
			found = append(found, x[s]...)
		}
	}
	return slices.DeleteFunc(found, func(other *summary.Site) bool {
		repeated := seen[other]
		seen[other] = true
		return repeated
	})
}
