package eval

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/thresh/thresh/core/prune"
)

func TestPruneHarm(t *testing.T) {
	const first, quote = "package ledger keeps the books of the shop", "return total(rows) * rate / daysInYear, nil"
	message := func(role, content string) string { return fmt.Sprintf(`{"role":%q,"content":%q}`, role, content) }
	edit := func(old string) string {
		arguments, _ := json.Marshal(map[string]string{"old": "x\n\t" + old})
		return fmt.Sprintf(`{"role":"assistant","tool_calls":[{"function":{"name":"edit","arguments":%q}}]}`, arguments)
	}
	read := message("tool", "1→"+first+"\n"+strings.Repeat("2→\n", 50)+"53→  "+quote)
	other, turn := message("tool", "ok"), message("user", "Go on.")
	tests := map[string]struct {
		lines           []string
		quoting, harmed int
	}{
		"quotes a pruned value":        {[]string{read, other, turn, edit(quote)}, 1, 1},
		"the second quote is its own":  {[]string{read, other, turn, edit(quote), edit(quote)}, 2, 1},
		"no turn, so no prune":         {[]string{turn, read, other, edit(quote), turn}, 1, 0},
		"still recent at the turn":     {[]string{read, turn, other, edit(quote)}, 1, 0},
		"quotes the preview":           {[]string{read, other, turn, edit(first)}, 1, 0},
		"was read again":               {[]string{read, other, turn, read, other, edit(quote)}, 1, 0},
		"the agent had repeated it":    {[]string{read, message("assistant", quote), other, turn, edit(quote)}, 1, 0},
		"fewer than six words in turn": {[]string{read, other, turn, edit("total(rows) * rate / daysInYear, nil")}, 0, 0},
	}
	settings := prune.Settings{Rules: []prune.Rule{{Type: "tool_result", MinLength: 100, KeepChars: 50, KeepRecent: 1}}}
	for name, test := range tests {
		got, err := measurePrune("s.jsonl", []byte(strings.Join(test.lines, "\n")), settings)
		if err != nil || got.Quoting != test.quoting || got.Harmed != test.harmed || got.RoundTrips != 1 || got.Chars.Saved() <= 0 {
			t.Errorf("%s: got %+v (error %v), want %d quoting and %d harmed", name, got, err, test.quoting, test.harmed)
		}
	}
}
