package prune

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/thresh/thresh/core/transcript"
)

// Options adjust one prune or restore.
type Options struct {
	Now     time.Time // for the window in which a restored entry is safe
	Explain bool      // keep a Decision for every block
	// AllowLost goes on although placeholders refer to values that no side file holds.
	AllowLost bool
}

// Prune plans to prune the session. It reads the transcript once.
func (s *Session) Prune(settings Settings, opts Options) (*Plan, error) {
	rules, err := compile(settings.Rules)
	if err != nil {
		return nil, err
	}
	s.side.release() // the reader has a buffer of its own
	reader, err := s.openReader()
	if err != nil {
		return nil, err
	}
	p := &planner{
		Plan: s.newPlan(), settings: settings, opts: opts,
		rules: rules, matches: make([]tally, len(rules)+1), results: map[resultKey]int{},
	}
	p.Format = reader.Format()
	for _, rule := range settings.Rules {
		p.Rules = append(p.Rules, RuleReport{Rule: rule, Blocks: map[Reason]int{}})
	}
	window := time.Duration(settings.KeepAfterRestoreSeconds) * time.Second
	for entry, at := range s.side.Restored {
		if window > 0 && opts.Now.Sub(at) < window {
			p.restored[entry] = at
		}
	}
	for reader.Next() {
		p.readEntry(reader.Entry())
	}
	if err := reader.Err(); err != nil {
		return nil, err
	}
	p.settle()
	// Text that merely ends like a placeholder is told from a lost one by its length.
	for _, stray := range s.strays {
		if stray.isShort && len(p.cutsOf(stray.line)) == 0 && !opts.AllowLost {
			return nil, s.lostError(stray)
		}
		p.accepted[stray.line] = !stray.isHeld
		if !stray.isHeld && !opts.AllowLost && len(p.Warnings) < maxWarnings {
			p.Warnings = append(p.Warnings, fmt.Sprintf("%s:%d: a value ends like a placeholder, but no side file holds it; it counts as text", s.name, stray.line))
		}
	}
	return p.Plan, nil
}

// planner is a prune's plan in the making. Whether a block is recent shows only at
// the end of the transcript, so blocks that pass every other test wait as candidates.
type planner struct {
	*Plan
	settings Settings
	opts     Options
	rules    []matcher

	entries    tally
	matches    []tally           // by rule
	results    map[resultKey]int // a tool result's place among its rule's matches
	signed     []int             // the line of each signed block
	candidates []*candidate
}

// entryState is what the blocks of one entry share.
type entryState struct {
	*transcript.Entry
	id, marker string
	isPruned   bool
	forced     bool // _extractable is true
	spared     bool // _extractable is false
	spare      int  // _extractable is a number
	checked    bool // malformed is known
	invalid    bool
}

func (e *entryState) malformed() bool {
	if !e.checked {
		e.checked, e.invalid = true, e.Problem != nil || !isValidJSON(bytes.TrimPrefix(e.Raw, byteOrderMark))
	}
	return e.invalid
}

// maxWarnings bounds what a file full of bad lines costs.
const maxWarnings = 5

func (p *planner) readEntry(entry *transcript.Entry) {
	if entry.Problem != nil && len(p.Warnings) < maxWarnings {
		p.Warnings = append(p.Warnings, fmt.Sprintf("%s:%d: %v; the line stays as it is", p.session.name, entry.Line, entry.Problem))
	}
	if len(bytes.TrimSpace(entry.Raw)) > 0 {
		p.entries.add(entry.Line, p.opts.Explain)
	}
	if len(entry.Blocks) == 0 {
		return
	}
	e := entryState{Entry: entry, id: entry.ID()}
	if r := p.session.records[entry.Line]; r.isPruned() {
		e.id, e.isPruned = r.Entry, true
	}
	e.marker = markerFor(e.id)
	if flag, ok := entry.Field("_extractable"); ok {
		e.forced, e.spared = flag == "true", flag == "false"
		e.spare, _ = strconv.Atoi(flag)
	}
	// One string can hold both the person's words and the client's, and is then theirs.
	persons := map[transcript.Span]bool{}
	for i := range entry.Blocks {
		if b := &entry.Blocks[i]; isPersons(b) {
			persons[b.Span] = true
		}
	}
	for i := range entry.Blocks {
		b := &entry.Blocks[i]
		if b.Origin != transcript.Rejection && (i == 0 || b.Span != entry.Blocks[i-1].Span) {
			p.readBlock(&e, b, persons[b.Span])
		}
	}
}

func (p *planner) readBlock(e *entryState, b *transcript.Block, hasPersonsWords bool) {
	d := Decision{Line: e.Line, Entry: e.id, Kind: b.Kind, Tool: b.Tool, Reason: NoRule}
	holdsPlaceholder := false
	for v := range b.Values() {
		spelling := e.Raw[v.Start+1 : v.End-1]
		if v.Visible {
			d.Chars += countChars(spelling)
		}
		holdsPlaceholder = holdsPlaceholder || e.isPruned && bytes.Contains(spelling, []byte(markerOpen))
	}
	p.Chars.Before += int64(d.Chars)
	if b.Signed && p.Format != transcript.Codex { // whose encrypted reasoning stands by itself
		p.signed = append(p.signed, e.Line)
	}

	role := roleOf(b)
	if hasPersonsWords && b.Kind == transcript.Message {
		role = roleUser
	}
	if index, rule := p.ruleFor(e, b, role); index >= 0 {
		// A pruned block may have changed its kind or role, so counting it could make a
		// second prune take more. It is older than the recent ones anyway.
		if !b.Copy && !holdsPlaceholder {
			p.countMatch(index, b)
		}
		d.Rule, d.Reason = index+1, p.weigh(e, b, &d, index, rule, hasPersonsWords)
		if holdsPlaceholder && (d.Reason == TooShort || d.Reason == NoSaving) {
			d.Reason = AlreadyPruned
		}
		if d.Reason != Pruned {
			p.Rules[index].Blocks[d.Reason]++
		}
	}
	if p.opts.Explain {
		p.Decisions = append(p.Decisions, d)
	}
}

// forcedRule is for an entry that asks to be pruned and fits no rule.
var forcedRule = Rule{Type: "_extractable", MinLength: 500}

// ruleFor returns the rule that decides about a block, or an index of -1.
func (p *planner) ruleFor(e *entryState, b *transcript.Block, role string) (int, Rule) {
	for i := range p.rules {
		if p.rules[i].fits(b, role) {
			return i, p.rules[i].Rule
		}
	}
	if !e.forced || !slices.Contains(targets["*"], target{kind: b.Kind}) {
		return -1, Rule{}
	}
	if len(p.Rules) == len(p.rules) {
		p.Rules = append(p.Rules, RuleReport{Rule: forcedRule, Blocks: map[Reason]int{}})
	}
	return len(p.rules), forcedRule
}

func (p *planner) countMatch(rule int, b *transcript.Block) {
	p.matches[rule].add(b.Line, p.opts.Explain)
	if b.Kind == transcript.ToolResult && b.CallID != "" {
		p.results[keyOf(rule, b.CallID)] = p.matches[rule].count
	}
}

// questionTools are those through which Claude Code and Codex get the person's answers.
var questionTools = []string{"AskUserQuestion", "request_user_input"}

// weigh returns why a block stays, or makes it a candidate and returns Pruned.
func (p *planner) weigh(e *entryState, b *transcript.Block, d *Decision, index int, rule Rule, hasPersonsWords bool) Reason {
	c := cutter{minLength: rule.MinLength, keepChars: rule.KeepChars, marker: e.marker, format: p.Format, isPruned: e.isPruned}
	if b.Kind == transcript.Image {
		c.cutImage(b, d.Chars)
	} else {
		for v := range b.Values() {
			// Forcing spares the short fields, such as paths, of a call or a stored copy.
			c.minLength = rule.MinLength
			if e.forced && v.Visible && b.Kind != transcript.ToolUse {
				c.minLength = 0
			}
			c.cutValue(e.Raw, v)
		}
	}
	_, restored := p.restored[e.id]
	switch {
	case !c.sawLong:
		return TooShort
	case len(c.edits) == 0:
		return NoSaving
	case e.spared:
		return NotExtractable
	case b.Signed && !p.settings.SignedThinking:
		return Signed
	case b.Kind == transcript.ToolResult && (hasPersonsWords || slices.Contains(questionTools, b.Tool)):
		return PersonsWords
	case restored:
		return RecentlyRestored
	case e.malformed():
		return Malformed
	}
	waiting := &candidate{
		line: e.Line, rule: index, cuts: len(c.edits), decision: len(p.Decisions),
		matches: p.matches[index].count, keepRecent: rule.KeepRecent, entries: p.entries.count, spare: e.spare,
	}
	for _, edit := range c.edits {
		p.cuts = append(p.cuts, cut{e.Line, uint32(edit.Start), uint32(edit.End), edit.form})
		waiting.chars += int64(edit.chars)
		if p.Format != transcript.Codex { // whose lines are padded
			waiting.bytes += int64(edit.bytesSaved())
		}
	}
	if b.Copy {
		waiting.copyOf = keyOf(index, b.CallID)
	}
	if e.forced {
		waiting.keepRecent = 0
	}
	p.candidates = append(p.candidates, waiting)
	return Pruned
}
