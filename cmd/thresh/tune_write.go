package main

import (
	"cmp"
	"fmt"

	"github.com/thresh/thresh/core/config"
	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/text"
)

// pruneKeys gives the top-level key of each of prune's settings, and its place in a rule.
var pruneKeys = map[string]struct {
	key string
	of  func(prune.Rule) int
}{
	"prune.keep_recent": {"keep_recent", func(r prune.Rule) int { return r.KeepRecent }},
	"prune.keep_chars":  {"keep_chars", func(r prune.Rule) int { return r.KeepChars }},
	"prune.min_length":  {"min_value_length", func(r prune.Rule) int { return r.MinLength }},
}

func (a *app) writeSetting(setting string, value float64) error {
	forRules, isPrune := pruneKeys[setting]
	key := cmp.Or(forRules.key, setting)
	path, err := a.editSettings(func(file config.File, data []byte) ([]byte, error) { return config.Set(file, data, key, value) })
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stderr, "Wrote %s = %g to %s.\n", key, value, text.Printable(path))
	if !isPrune {
		return nil
	}
	settings, err := a.settings()
	for i, rule := range settings.Prune.Rules {
		if own := forRules.of(rule); float64(own) != value {
			a.warnf("rule %d (%s) gives its own value, %d, which wins; change it there", i+1, rule.Type, own)
		}
	}
	return err
}
