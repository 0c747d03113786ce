package config

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/status"
)

// Upper bounds, all far above real use.
const (
	maxLength     = 100_000_000
	maxPreview    = 10_000
	maxRecent     = 1_000_000
	secondsPerDay = 24 * 60 * 60
)

// draft is the settings while files are laid over them. Rules are completed last,
// since any file may set their defaults.
type draft struct {
	Settings
	ruleDraft
	warnings []string
}

func newDraft() *draft {
	defaults, _ := prune.Preset("default")
	o := learn.DefaultOptions()
	return &draft{
		Settings: Settings{
			Prune:  defaults,
			Learn:  Learn{JSONThreshold: o.JSONThreshold, TimeoutSeconds: int(o.Timeout.Seconds()), MaxChars: o.MaxChars},
			Status: status.DefaultConfig(),
		},
		ruleDraft: ruleDraft{preset: "default", global: unsetLimits()},
	}
}

func (d *draft) finish() Settings {
	d.Prune.Rules = d.completeRules()
	return d.Settings
}

// read lays one file over the draft, and returns its parsed text.
func (d *draft) read(file File, data []byte) (node, error) {
	root, err := parse(file, data)
	if err != nil {
		return node{}, err
	}
	// The version comes first, since a newer file would otherwise fail on some new key.
	if v := root.Find("/version"); v != nil {
		n := node{Value: v, source: root.source, path: "version"}
		if literal, ok := n.literal("0"); ok && literal.Float() > version {
			return node{}, n.errorf("%s is newer than this thresh reads (%d); upgrade thresh", string(literal), version)
		}
	}
	d.rulesFrom = ""
	return root, d.keys().read(root)
}

func (d *draft) keys() kind {
	return object(slices.Concat([]field{
		{"$schema", "Where an editor finds this schema.", text(new(string))},
		{"version", "The version of the settings format.", integer(new(int), 1, version)},
		{"learn", "Finding learnings.", d.learnKeys()},
		{"status", "The status line.", d.statusKeys()},
		{"gate", "What \"thresh gate\" demands.", d.gateKeys()},
		{"keep_after_restore_seconds", "How long a restored entry is safe from the next prune.",
			integer(&d.Prune.KeepAfterRestoreSeconds, 0, 365*secondsPerDay)},
		{"prune_signed_thinking", "Also prune thinking that its provider verifies.", boolean(&d.Prune.SignedThinking)},
	}, d.ruleKeys(), d.ignoredKeys())...)
}

func (d *draft) learnKeys() kind {
	s := &d.Learn
	extractor := matching(&s.Extractor, `^(cues|phrases|acr|llm|exec:.*\S.*)$`, "cues, phrases, acr, llm or exec:COMMAND")
	llm := object(
		field{"url", "The endpoint's address.", matching(&s.LLM.URL, "^https?://.", "an http or https address")},
		field{"model", "The model to ask for.", text(&s.LLM.Model)},
		field{"key_env", "The environment variable that holds the API key.", text(&s.LLM.KeyEnv)},
	)
	return object(
		field{"extractor", "cues, phrases, acr, llm or exec:COMMAND.", extractor.then(func(n node) error {
			if !n.source.Trusted && s.Extractor != "cues" && s.Extractor != "phrases" {
				return untrusted(n, "a program or an endpoint")
			}
			return nil
		})},
		field{"threshold", "The lowest confidence that is proposed.", fraction(&s.Threshold)},
		field{"json_threshold", "JSON longer than this many characters is stripped.", integer(&s.JSONThreshold, 1, maxLength)},
		field{"timeout_seconds", "How long an outside extractor may take.", integer(&s.TimeoutSeconds, 1, secondsPerDay)},
		field{"max_chars", "The most text that an outside extractor is sent.", integer(&s.MaxChars, 1, maxLength)},
		field{"weights", "A file of weights for cues, from \"thresh fit\".", inputPath(&s.Weights)},
		field{"llm", "The endpoint of the llm extractor.", llm.then(func(n node) error {
			if !n.source.Trusted {
				return untrusted(n, "an endpoint")
			}
			return nil
		})},
	)
}

func (d *draft) statusKeys() kind {
	s := &d.Status
	return object(
		field{"throttle_ms", "The least time between two changes.", integer(&s.ThrottleMS, 0, 3_600_000)},
		field{"max_length", "The longest status, in characters.", integer(&s.MaxLength, len(status.WritingCode), 500)},
		field{"min_length", "The shortest status, in characters.", integer(&s.MinLength, 0, 500)},
		field{"min_words", "The fewest words in a status.", integer(&s.MinWords, 0, 250)},
	).then(func(n node) error {
		if err := s.Validate(); err != nil {
			return n.errorf("%v", err)
		}
		return nil
	})
}

func (d *draft) gateKeys() kind {
	s := &d.Gate
	return object(
		field{"learn", "Floors for learn.", object(floorKeys(&s.Learn)...)},
		field{"status", "Floors for status.", object(floorKeys(&s.Status)...)},
		field{"lower_bound", "Judge the lower end of each interval, not the figure itself.", boolean(&s.LowerBound)},
		field{"slices", "Floors for parts of the corpus.", list(&s.Slices, "slice", sliceKeys)},
		field{"baseline", "A saved run that the new one must not fall below.", inputPath(&s.Baseline)},
	)
}

func floorKeys(f *Floors) []field {
	return []field{
		{"min_precision", "The lowest precision that passes.", fraction(&f.MinPrecision)},
		{"min_recall", "The lowest recall that passes.", fraction(&f.MinRecall)},
	}
}

func sliceKeys(s *Slice) kind {
	s.Job = "learn"
	return object(append(floorKeys(&s.Floors),
		field{"job", "The job that is judged; learn by default.", oneOf(&s.Job, "learn", "status")},
		field{"by", "What the corpus is cut by.", oneOf(&s.By, "type", "format", "author", "group")},
		field{"name", "The one part to judge; every part by default.", text(&s.Name)},
	)...).requiring("by").then(func(n node) error {
		if s.Floors == (Floors{}) {
			return n.errorf("it needs min_precision or min_recall")
		}
		return nil
	})
}

// serviceKeys steer BrainSurgeon's background service, whose files thresh reads.
var serviceKeys = strings.Fields("enabled scan_interval_seconds auto_cron last_run retention retention_cron " +
	"last_retention_run keep_restore_remote_calls")

func (d *draft) ignoredKeys() []field {
	ignored := kind{schema{Deprecated: true}, func(n node) error {
		d.warnings = append(d.warnings, n.errorf("has no effect in thresh; \"thresh config migrate\" removes it").Error())
		return nil
	}}
	var fields []field
	for _, key := range serviceKeys {
		fields = append(fields, field{key, "Accepted in BrainSurgeon's files, and ignored.", ignored})
	}
	return fields
}
