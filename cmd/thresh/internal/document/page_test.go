package document

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/corpus"
	"github.com/thresh/thresh/eval"
)

const (
	wanted   = "Never force-push to the main branch."
	restated = "Do not force-push, and always open a pull request first."
	breakout = `</td></table></script><script>parent.attacked = true</script><img src="/leak" onerror="parent.attacked = true">`
	markup   = `"><style>@import "/leak";</style><!-- {{.Title}} &lt;b&gt; ${1}`
)

// driver moves the slider of the framed page, and writes down what a reader would see.
const driver = `<!doctype html><pre id="seen"></pre><script>
function drive(page) {
  const slider = page.getElementById("threshold");
  const texts = selector => [...page.querySelectorAll(selector)].map(e => e.textContent);
  const views = [null, 0.3, 0.95, 0.7].map(threshold => {
    if (threshold) { slider.value = threshold; slider.dispatchEvent(new Event("input")); }
    return {
      Counts: texts("[data-at]:not([hidden]) span:last-child").join(), Title: texts("#changed-title").join(),
      Changed: texts("#changed bdi"), Rest: texts("#rest bdi"),
      Intact: !window.attacked && page.querySelectorAll("script, style, img").length === 2 && page.styleSheets.length === 1,
    };
  });
  document.getElementById("seen").textContent = JSON.stringify(views);
}
</script><iframe src="/page" onload="drive(this.contentDocument)"></iframe>`

func TestPageInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("no chromium on PATH")
	}
	path := filepath.Join(t.TempDir(), "page.html")
	if err := WritePage(path, hostileFigures(t)); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			_, _ = io.WriteString(w, driver)
		case "/page":
			http.ServeFile(w, r, path)
		case "/favicon.ico":
		default:
			t.Errorf("the page asked for %s", r.URL)
		}
	}))
	defer server.Close()

	type view struct {
		Counts, Title string
		Changed, Rest []string
		Intact        bool
	}
	var got []view
	seen := regexp.MustCompile(`<pre id="seen">(.*?)</pre>`).FindStringSubmatch(render(t, browser, server.URL))
	if seen == nil || json.Unmarshal([]byte(html.UnescapeString(seen[1])), &got) != nil {
		t.Fatalf("the page could not be driven: %q", seen)
	}
	start := view{"1 of 1 found, 1 garbage", "Move the threshold to see proposals come and go", []string{}, []string{breakout, restated}, true}
	want := []view{
		start,
		{"1 of 1 found, 2 garbage", "Gained against 0.7: 0 found, 1 garbage, 1 neutral", []string{markup, wanted}, start.Rest, true},
		{"0 of 1 found, 0 garbage", "Lost against 0.7: 1 found, 1 garbage, 0 neutral", []string{restated, breakout}, []string{}, true},
		start,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// hostileFigures has markup in its proposals, its case's name and its extractor's name.
func hostileFigures(t *testing.T) *Figures {
	t.Helper()
	const name = "learn/<img src=x onerror=alert(1)>"
	c, err := corpus.Load(fstest.MapFS{
		name + ".txt": {Data: []byte(wanted + "\n" + restated)},
		name + ".labels.json": {Data: fmt.Appendf(nil, `{"version": 1, "group": "ana", "learnings": [
			{"id": "a", "type": "pattern", "grade": "keep", "gist": %q, "quotes": [{"line": 2, "text": %q}]}]}`, wanted, restated)},
	}, "hostile")
	if err != nil {
		t.Fatal(err)
	}
	opts := learn.DefaultOptions()
	opts.Threshold = 0.7
	opts.Extractor = learn.Semantic("</title>"+breakout, func(context.Context, string, float64) ([]byte, error) {
		one := `{"type": "pattern", "content": %q, "confidence": %v}`
		return fmt.Appendf(nil, `{"ok": true, "learnings": [`+strings.Repeat(one+",", 3)+one+`]}`,
			wanted, 0.4, restated, 0.9, breakout, 0.7, markup, 0.3), nil
	})
	figures, err := Measure(t.Context(), Own, c, eval.Options{Learn: &opts}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return figures
}

// render returns the document at url after its scripts have run.
func render(t *testing.T, browser, url string) string {
	t.Helper()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--user-data-dir=" + t.TempDir(), "--dump-dom", url,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it does not start as root otherwise
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, browser, args...)
	cmd.Env, cmd.Stderr, cmd.WaitDelay = append(os.Environ(), "HOME="+t.TempDir()), &stderr, 10*time.Second
	dom, err := cmd.Output()
	if err != nil && strings.Contains(stderr.String(), "No usable sandbox") {
		t.Skip("this system does not let chromium use its sandbox")
	} else if err != nil {
		t.Fatalf("%v\n%s", err, stderr.String())
	}
	return string(dom)
}
