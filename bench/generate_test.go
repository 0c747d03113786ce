package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/thresh/thresh/core/transcript"
)

// generate returns a Claude Code transcript of at least size bytes, the same every time.
// As in real ones, most of it is tool output, stored twice.
func generate(size int) []byte {
	g := generator{random: rand.New(rand.NewPCG(1, uint64(size))), parent: "null"}
	for step := 0; g.out.Len() < size; step++ {
		if step%8 == 0 {
			g.entry("user", quote(g.prose(personSays, 3)), "")
		}
		g.entry("assistant", fmt.Sprintf(`[{"type":"thinking","thinking":%s,"signature":%q}]`,
			quote(g.prose(agentSays, 6)), strings.Repeat("c2lnbmVk", 60)), "")
		g.entry("assistant", fmt.Sprintf(`[{"type":"text","text":%s}]`, quote(g.prose(agentSays, 4))), "")
		g.readFile(step)
	}
	return g.out.Bytes()
}

type generator struct {
	out     bytes.Buffer
	random  *rand.Rand
	entries int
	parent  string // the last entry's uuid, as JSON
}

func (g *generator) entry(role, content, beside string) {
	g.entries++
	uuid := fmt.Sprintf(`"%08x-0000-4000-8000-%012x"`, g.random.Uint32(), g.entries)
	at := time.Date(2026, 1, 5, 9, 0, g.entries, 0, time.UTC).Format(time.RFC3339)
	usage := ""
	if role == "assistant" {
		usage = `,"usage":{"input_tokens":3,"cache_read_input_tokens":48211,"output_tokens":187,"service_tier":"standard"}`
	}
	fmt.Fprintf(&g.out, `{"parentUuid":%s,"isSidechain":false,"userType":"external","cwd":"/src/shop","sessionId":"generated",`+
		`"version":"2.1.0","gitBranch":"main","type":%q,"message":{"role":%q,"content":%s%s},"uuid":%s,"timestamp":%q%s}`+"\n",
		g.parent, role, role, content, usage, uuid, at, beside)
	g.parent = uuid
}

// readFile writes a tool call and its result. Most files are short and a few are long.
func (g *generator) readFile(step int) {
	var code, listing strings.Builder
	for n := range 2 + int(g.random.ExpFloat64()*60) {
		line := fmt.Sprintf(codeLines[g.random.IntN(len(codeLines))], g.random.IntN(10000))
		fmt.Fprintln(&code, line)
		fmt.Fprintf(&listing, "%6d→%s\n", n+1, line)
	}
	call, path := fmt.Sprintf("toolu_%024d", step), fmt.Sprintf("/src/shop/orders/step%d.go", step)
	g.entry("assistant", fmt.Sprintf(`[{"type":"tool_use","id":%q,"name":"Read","input":{"file_path":%q}}]`, call, path), "")
	g.entry("user", fmt.Sprintf(`[{"tool_use_id":%q,"type":"tool_result","content":%s}]`, call, quote(listing.String())),
		fmt.Sprintf(`,"toolUseResult":{"type":"text","file":{"filePath":%q,"content":%s}}`, path, quote(code.String())))
}

// prose returns between one and most of the sentences.
func (g *generator) prose(sentences []string, most int) string {
	picked := make([]string, 1+g.random.IntN(most))
	for i := range picked {
		picked[i] = fmt.Sprintf(sentences[g.random.IntN(len(sentences))], g.random.IntN(1000))
	}
	return strings.Join(picked, " ")
}

func quote(s string) string {
	quoted, _ := json.Marshal(s) // a string always encodes
	return string(quoted)
}

var (
	personSays = []string{
		"Order %d still shows the wrong total, can you find out why?",
		"Rename the helper on line %d and run the tests again.",
		"That broke %d tests, so put it back for now.",
		"From now on keep every pull request under %d lines.",
		"Looks good, go on with step %d.",
	}
	agentSays = []string{
		"Let me check the handler that builds invoice %d.",
		"The total is rounded twice, once in `subtotal%d` and again when tax is added.",
		"All %d tests pass, and the **linter** has nothing to say.",
		"Now I'll update the migration so that column %d is no longer nullable.",
		"It turns out the payment sandbox rejects any reference longer than %d characters.",
		"The change is small:\n\n```go\nif total > %d {\n\treturn errTooLarge\n}\n```\n\n",
		"Two things are left:\n\n- move the fixture to `testdata/%d`\n- drop the unused import\n\n",
	}
	codeLines = []string{
		"func subtotal%d(items []Item, rate Rate) (Money, error) {",
		"\tif err := store.Save(ctx, order%d); err != nil {",
		"\t\treturn nil, fmt.Errorf(\"saving order %d: %%w\", err)",
		"\t// Totals are kept in cents; see rule %d.",
		"\tfields := map[string]int{\"quantity\": %d, \"discount\": 0}",
	}
)

func TestGeneratedTranscriptReadsCleanly(t *testing.T) {
	const size = 300 << 10
	data := generate(size)
	if len(data) < size || !bytes.Equal(data, generate(size)) {
		t.Fatalf("want the same %d bytes or more each time, got %d", size, len(data))
	}
	r, err := transcript.NewReader(bytes.NewReader(data), "generated")
	if err != nil {
		t.Fatal(err)
	}
	speakers := map[transcript.Speaker]bool{}
	for r.Next() {
		if e := r.Entry(); e.Problem != nil || len(e.Blocks) == 0 {
			t.Fatalf("line %d: %d blocks, problem %v", e.Line, len(e.Blocks), e.Problem)
		}
		speakers[r.Entry().Blocks[0].Speaker] = true
	}
	if r.Err() != nil || r.Format() != transcript.ClaudeCode || len(speakers) != 3 {
		t.Errorf("read as %s with speakers %v, error %v", r.Format(), speakers, r.Err())
	}
}
