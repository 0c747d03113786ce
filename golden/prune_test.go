package golden

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"

	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/transcript"
)

// pruneVerified prunes a file in memory with a preset, and proves that the result restores.
func pruneVerified(t *testing.T, path, preset string) (pruned []byte, report prune.Report) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(path)
	check(err)
	settings, err := prune.Preset(preset)
	check(err)
	session, err := prune.Open(path, bytes.NewReader(data), nil)
	check(err)
	plan, err := session.Prune(settings, prune.Options{})
	check(err)
	var written, side bytes.Buffer
	check(plan.WriteTranscript(&written))
	check(plan.WriteSide(&side))
	check(plan.Verify(bytes.NewReader(written.Bytes()), bytes.NewReader(side.Bytes())))
	return written.Bytes(), plan.Report
}

func TestPrunedSession(t *testing.T) {
	pruned, _ := pruneVerified(t, "../docs/examples/pruning/session.jsonl", "default")
	goldie.New(t).Assert(t, "pruned_session", pruned)
}

func TestPruneSavingsOnRealSessions(t *testing.T) {
	const dir = "../../shared/corpus/learn"
	names, _ := fs.Glob(os.DirFS(dir), "*.jsonl")
	if len(names) == 0 || testing.Short() {
		t.Skip("needs the real corpus")
	}
	var fileBytes, chars prune.Size
	for _, name := range names {
		_, usual := pruneVerified(t, filepath.Join(dir, name), "default")
		_, aggressive := pruneVerified(t, filepath.Join(dir, name), "aggressive")
		isExcerpt := strings.HasSuffix(name, "-typed.jsonl") || strings.HasSuffix(name, "-prose.jsonl")
		if usual.Format == transcript.ClaudeCode && !isExcerpt {
			fileBytes, chars = fileBytes.Plus(usual.Bytes), chars.Plus(aggressive.Chars)
		}
	}
	if fileBytes.Saved() < 0.32 || chars.Saved() < 0.5 {
		t.Errorf("the default saves %.3f of the bytes, and aggressive %.3f of the characters", fileBytes.Saved(), chars.Saved())
	}
}
