package eval

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/thresh/thresh/core/status"
	"github.com/thresh/thresh/corpus"
)

func TestStatusReplay(t *testing.T) {
	// 24 characters each, and so 120 ms; the throttle lets only the first through.
	blocks := []corpus.StatusBlock{{Text: "Let me open the archive."}, {Text: "Let me read the journal."}, {Text: "The journal is not here."}}
	want := &StatusReplay{
		CharsPerSecond: 200, Blocks: 3, BlocksShown: 2, FirstMedianMS: 120, FirstP90MS: 120,
		ChangesPerMinute: 60 / 0.36, UnthrottledChangesPerMinute: 120 / 0.36,
	}
	if diff := cmp.Diff(want, replayStatus(blocks, status.DefaultConfig()), cmpopts.EquateApprox(1e-9, 0)); diff != "" {
		t.Error(diff)
	}
}

func TestStatusMissesHaveTheirReason(t *testing.T) {
	for text, want := range map[string]string{
		"Let me open the archive.":                          "",
		"I could open the archive.":                         "hypothetical",
		"Let me open the archive. I'll read every journal.": "replaced",
		"It is closed.":                                     "no_status",
	} {
		block := corpus.StatusBlock{ID: "b", Text: text, Statuses: []string{"Opening the archive"}}
		if got := statusCases([]corpus.StatusBlock{block}, status.DefaultConfig())[0].Labels[0].Reason; got != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}
