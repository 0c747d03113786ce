package document

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed" // the page is one file
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/eval"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// page holds every figure that the page can show, so that its script scores nothing.
type page struct {
	Title, Note, Signature    string
	Threshold                 float64
	Steps                     []step
	PrecisionLine, RecallLine string // the points of an SVG polyline
	Proposals                 []proposal

	Policy string
	Style  template.CSS
	Script template.JS
}

type step struct {
	Threshold                 float64
	Precision, Recall, Counts string
}

type proposal struct {
	Text, Place string
	Confidence  float64
	Verdict     eval.Verdict
}

// CheckPagePath refuses a path at which [WritePage] would replace a file that it did not write.
func CheckPagePath(path string) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, 1<<10))
	ours := bytes.HasPrefix(head, []byte("<!doctype html>")) && bytes.Contains(head, []byte("<title>thresh: "))
	if err == nil && len(head) > 0 && !ours {
		return fmt.Errorf("%s was not written by thresh report --html; move it, or name another file", path)
	}
	return err
}

// WritePage writes an HTML page with every proposal of f, which needs no other file.
func WritePage(path string, f *Figures) error {
	if len(f.sweep.Cases) == 0 {
		return fmt.Errorf("%s has no transcripts, and the page is about their proposals", f.corpus.Name)
	}
	p := page{
		Title: text.Printable(titles[f.kind] + ": " + f.learnSetup()), Signature: f.run.Signature.String(),
		Threshold: f.run.Settings.Threshold, Proposals: proposalsOf(f.sweep),
		Policy: fmt.Sprintf("default-src 'none'; style-src %s; script-src %s", sourceHash(pageStyle), sourceHash(pageScript)),
		Style:  template.CSS(pageStyle), Script: template.JS(pageScript),
	}
	if f.lowest > 0 {
		p.Note = fmt.Sprintf("Sentences below %g are left out.", f.lowest)
	}
	for _, threshold := range f.steps(100) {
		job := f.sweep.At(threshold)
		row := scoreRow("", job)
		p.Steps = append(p.Steps, step{threshold, row[1], row[2], fmt.Sprintf("%d of %d found, %d garbage", job.Found, job.Wanted, job.Garbage)})
		p.PrecisionLine += vertex(threshold, job.Precision)
		p.RecallLine += vertex(threshold, job.Recall)
	}
	layout, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := layout.Execute(&out, p); err != nil {
		return err
	}
	return writeFile(path, out.Bytes(), 0o600) // it quotes transcripts
}

// sourceHash lets the browser run exactly this code, and nothing that a transcript might hold.
func sourceHash(code string) string {
	sum := sha256.Sum256([]byte(code))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func vertex(threshold float64, rate *float64) string {
	if rate == nil {
		return ""
	}
	return fmt.Sprintf("%g,%.3f ", threshold, 1-*rate)
}

// proposalsOf lists the most confident first. Of several that match one label that
// one is "found", so that a verdict holds at every threshold that shows it.
func proposalsOf(job eval.Job) []proposal {
	var all []proposal
	for _, c := range job.Cases {
		c.Outputs = slices.Clone(c.Outputs)
		slices.SortStableFunc(c.Outputs, func(a, b eval.Output) int { return cmp.Compare(b.Confidence, a.Confidence) })
		for _, o := range (eval.Job{Cases: []eval.Case{c}}).At(0).Cases[0].Outputs {
			place := c.Name
			if o.Line > 0 {
				place += fmt.Sprint(":", o.Line)
			}
			all = append(all, proposal{text.Printable(o.Text), text.Printable(fmt.Sprintf("%s · %s", place, o.Type)), o.Confidence, o.Verdict})
		}
	}
	slices.SortStableFunc(all, func(a, b proposal) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return all
}
