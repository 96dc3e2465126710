package summary

import (
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/locklint/locklint/analyzers/internal/code"
	"github.com/locklint/locklint/analyzers/internal/redis/command"
	"github.com/locklint/locklint/analyzers/internal/redis/trace"
	"github.com/locklint/locklint/analyzers/internal/source"
)

// A response is what a call does when its command gets a certain reply.
type response struct {
	// Values are what it may return. There are none if that is not known.
	Values []trace.Value
	// Waits is true if it may wait or retry first.
	Waits bool
	// Works is true if it may go on to do something itself.
	Works bool
}

// response returns what the call at s does.
func (s *Site) response(reply command.Reply) response {
	call, isCall := s.Instr.(*ssa.Call)
	switch {
	case !isCall || s.callback || reply == command.Unforeseen:
		return response{Waits: true}
	case s.Batched() && (len(code.Users(call)) == 0 || !s.Direct() || s.client.Raw()):
		return response{} // The reply is collected later.
	case s.Direct():
		return response{Values: s.client.Answer(reply), Waits: s.Blocks}
	case s.imported != nil:
		return s.imported.Responses[reply]
	}
	return s.Inner.responseOfFunction(reply)
}

// Foreseeable reports whether it is known what the call returns for both states of the key.
func (s *Site) Foreseeable() bool {
	return len(s.response(s.IfTaken).Values) > 0 && len(s.response(s.IfVacant).Values) > 0
}

// WorksWhenGranted reports whether the callee does more with the lock than take it.
func (s *Site) WorksWhenGranted() bool { return s.response(s.IfVacant).Works }

// Walk follows the function from s, given the reply. If that is an acquire's
// refusal, the key stays taken for the function's other commands too.
func (s *Site) Walk(reply command.Reply, scenario trace.Scenario) trace.Outcome {
	if s.Verb == command.Acquire && reply == s.IfTaken {
		scenario.Results = map[ssa.Instruction][]trace.Value{s.Instr: s.values(reply)}
		s.keepTaken(scenario.Results)
	}
	return s.WalkAlone(reply, scenario)
}

// WalkAlone is Walk with nothing assumed of other commands.
func (s *Site) WalkAlone(reply command.Reply, scenario trace.Scenario) trace.Outcome {
	scenario.Start = s.Instr
	if scenario.Results == nil {
		scenario.Results = map[ssa.Instruction][]trace.Value{s.Instr: s.values(reply)}
	}
	return s.In.walk(scenario)
}

func (s *Site) keepTaken(results map[ssa.Instruction][]trace.Value) {
	for _, other := range s.Siblings(Is(command.Acquire)) {
		results[other.Instr] = append(results[other.Instr], other.values(other.IfTaken)...)
	}
	for _, probe := range s.Siblings(command.Verb.Probes) {
		if results[probe.Instr] == nil {
			for _, value := range probe.response(probe.IfTaken).Values {
				results[probe.Instr] = append(results[probe.Instr], value.Told(false))
			}
		}
	}
}

// maxSteps bounds all the walks through one function together.
const maxSteps = 2_000_000

// walk names f as not analysed if it takes a key and is past the limit.
func (f *Function) walk(scenario trace.Scenario) trace.Outcome {
	defer source.Blame(f.SSA)
	if f.steps > maxSteps {
		return trace.Outcome{Truncated: true}
	}
	scenario.Budget = maxSteps - f.steps
	scenario.Follows = func(deferred *ssa.Defer) bool {
		return len(f.pkg.SitesAt(deferred)) > 0 || code.Is(deferred.Call.Value.Type(), "context", "CancelFunc")
	}
	outcome := trace.Walk(scenario)
	f.steps += outcome.Steps
	if f.steps > maxSteps && slices.ContainsFunc(f.Sites, (*Site).Takes) {
		f.pkg.Source.Skip(f.SSA, "it has too many paths after its Redis commands")
	}
	return outcome
}

func (s *Site) values(reply command.Reply) []trace.Value {
	if values := s.response(reply).Values; len(values) > 0 {
		return values
	}
	return []trace.Value{trace.Murky()}
}

// Path marks of responseOfFunction.
const (
	worked uint8 = 1 << iota
	lookedAgain
)

func didWork(exit trace.Exit) bool { return exit.Marks&worked != 0 }

// responseOfFunction returns what the function around s does.
func (s *Site) responseOfFunction(reply command.Reply) response {
	if s.returns[reply] == nil {
		exits, waits := s.exits(reply)
		if s.Verb == command.Acquire && reply == s.IfTaken {
			exits = s.refusals(exits)
		} else if s.Verb == command.Acquire {
			exits = withTokens(exits)
		}
		inner := s.response(reply)
		s.returns[reply] = &response{
			Values: distinctValues(exits),
			Waits:  waits || inner.Waits || s.Verb == command.Acquire && s.waitsFirst(),
			Works:  inner.Works || slices.ContainsFunc(exits, didWork),
		}
	}
	return *s.returns[reply]
}

// exits returns nothing if the walk cannot tell what the caller learns.
func (s *Site) exits(reply command.Reply) (exits []trace.Exit, waits bool) {
	if len(s.response(reply).Values) == 0 {
		return nil, true
	}
	acquires := s.Verb == command.Acquire
	outcome := s.Walk(reply, trace.Scenario{Observe: func(instr ssa.Instruction, path *trace.Path) bool {
		if !acquires {
			return true
		}
		waits = waits || instr == s.Instr || s.MayWait(instr)
		if s.Touches(instr) && !slices.ContainsFunc(s.In.pkg.SitesAt(instr), (*Site).Takes) {
			path.Marks |= lookedAgain
		}
		if s.IsWork(instr) {
			path.Marks |= worked
		}
		return true
	}})
	if outcome.Truncated || outcome.Escaped {
		return nil, true
	}
	return outcome.Exits, waits
}

// refusals sorts out the exits after a refused acquire that look like success.
func (s *Site) refusals(exits []trace.Exit) []trace.Exit {
	granted, _ := s.exits(s.IfVacant)
	acted := slices.ContainsFunc(granted, didWork) || s.KeyVariesIn(code.Loop(s.Instr))
	var refusals []trace.Exit
	for _, exit := range exits {
		i := slices.IndexFunc(granted, func(success trace.Exit) bool { return !success.Fails && success.Value.Equal(exit.Value) })
		switch {
		case i < 0 && slices.ContainsFunc(granted, func(success trace.Exit) bool { return saysYes(success) && saysYes(exit) }):
			continue // It falls back on something else, and says so in a further result.
		case i < 0:
		case exit.Marks&lookedAgain != 0:
			continue // The key turned out to be ours, or was taken over.
		case acted || !exit.Alike(granted[i]):
			return nil // The function has acted on the reply itself.
		}
		refusals = append(refusals, exit)
	}
	return refusals
}

// withTokens takes a string that a granted acquire returns to be its token, which is not empty.
func withTokens(exits []trace.Exit) []trace.Exit {
	for i, exit := range exits {
		results := exit.Results()
		for j, result := range exit.Return.Results {
			if results[j].Kind == trace.Unknown && code.IsBasic(result.Type(), types.IsString) && !exit.Fails {
				results[j].Kind = trace.Some
			}
		}
		exits[i].Value = trace.Results(results...)
	}
	return exits
}

// saysYes reports whether exit returns true first, and no error.
func saysYes(exit trace.Exit) bool {
	results := exit.Return.Results
	return len(results) > 0 && code.IsBasic(results[0].Type(), types.IsBoolean) && exit.Results()[0].IsSet() && !exit.Fails
}

func distinctValues(exits []trace.Exit) []trace.Value {
	const maxValues = 8
	var values []trace.Value
	for _, exit := range exits {
		value := told(exit)
		if !slices.ContainsFunc(values, func(seen trace.Value) bool { return reflect.DeepEqual(seen, value) }) {
			values = append(values, value)
		}
	}
	if len(values) > maxValues {
		return nil
	}
	return values
}

// told returns what exit tells the caller. A flag or an error that is not known
// here, such as ctx.Err(), may well be how the caller learns of the reply.
func told(exit trace.Exit) trace.Value {
	if exit.Doubtful {
		return trace.Murky()
	}
	results := exit.Results()
	// Beside a false, an error from a further command is that command's own.
	flagged := exit.Marks&lookedAgain != 0 && slices.ContainsFunc(results, trace.Bool(false).Equal)
	for i, result := range exit.Return.Results {
		results[i] = results[i].Told(true)
		if results[i].Kind == trace.Unknown && (code.IsError(result.Type()) && !flagged || code.IsBasic(result.Type(), types.IsBoolean)) {
			results[i] = trace.Murky()
		}
	}
	return trace.Results(results...)
}
