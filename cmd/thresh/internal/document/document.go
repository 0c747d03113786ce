// Package document writes the results of the harness for people to read.
//
//  1. [Measure] gives the [Figures] of a corpus.
//  2. [Corpus] turns those into a [Section], as [Speed] does benchmark results.
//  3. [Update] puts sections into a Markdown report, with their plots beside it, and
//     [Check] says whether that would change anything.
//  4. [WritePage] writes one HTML page on which to try thresholds.
//
// The report is its own store: each section stands between marks, and one that was
// not measured this time is carried over as it is.
package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/core/store"
)

const formatVersion = 1

// Kind names a section. A report has at most one of each.
type Kind string

// The kinds of section.
const (
	Real       Kind = "real"   // the transcripts that cues was fitted on
	Own        Kind = "corpus" // the user's corpus
	Bundled    Kind = "bundled"
	Benchmarks Kind = "benchmarks"
)

var sectionOrder = []Kind{Real, Own, Bundled, Benchmarks}

// Section is one set of measurements in Markdown.
type Section struct {
	kind              Kind
	headline, details string           // all headlines come before all details
	charts            map[string]chart // by file name
}

// Files says where a report is kept.
type Files struct {
	Report string // the Markdown file
	Plots  string // the folder of its plots
}

// link returns the address of a plot as the report sees it.
func (f Files) link(name string) string {
	from, _ := filepath.Abs(filepath.Dir(f.Report))
	to, _ := filepath.Abs(filepath.Join(f.Plots, name))
	if relative, err := filepath.Rel(from, to); err == nil {
		to = relative
	}
	return (&url.URL{Path: filepath.ToSlash(to)}).EscapedPath()
}

// Update writes the sections and their plots, and returns the kinds that it carried
// over from the old report.
func Update(files Files, sections ...Section) (kept []Kind, err error) {
	old, err := readReport(files.Report)
	if err != nil {
		return nil, err
	}
	for _, section := range sections {
		for name, chart := range section.charts {
			svg, err := chart.svg()
			if err == nil {
				err = writeFile(filepath.Join(files.Plots, name), svg, 0o644)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	report, kept := assemble(old, sections)
	return kept, writeFile(files.Report, []byte(report), 0o644)
}

// Check returns what is out of date in the report and its plots.
func Check(files Files, sections ...Section) (stale []string, err error) {
	old, err := readReport(files.Report)
	if err != nil {
		return nil, err
	}
	if old == "" {
		return []string{files.Report + " is missing or empty"}, nil
	}
	if fresh, _ := assemble(old, sections); fresh != old {
		stale = append(stale, firstDifference(files.Report, old, fresh))
	}
	for _, section := range sections {
		for _, name := range slices.Sorted(maps.Keys(section.charts)) {
			path := filepath.Join(files.Plots, name)
			if svg, err := os.ReadFile(path); err != nil {
				stale = append(stale, err.Error())
			} else if !bytes.Contains(svg, []byte(section.charts[name].fingerprint())) {
				stale = append(stale, path+" shows other figures")
			}
		}
	}
	return stale, nil
}

func firstDifference(path, old, fresh string) string {
	was, is := append(strings.Split(old, "\n"), "(the end)"), append(strings.Split(fresh, "\n"), "(the end)")
	i := 0
	for i < min(len(was), len(is))-1 && was[i] == is[i] {
		i++
	}
	return fmt.Sprintf("%s:%d differs\n  it says:  %s\n  measured: %s", path, i+1, was[i], is[i])
}

var versionMark = regexp.MustCompile(`^<!-- thresh report, format (\d+)\b`)

// readReport returns the report at path, or "" if there is none. It refuses any
// file from which rewriting would lose something.
func readReport(path string) (string, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 {
		return "", nil
	} else if err != nil {
		return "", err
	}
	report := strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n")
	mark := versionMark.FindStringSubmatch(report)
	if mark == nil {
		return "", fmt.Errorf("%s was not written by thresh report; move it, or name another file with --output", path)
	}
	if version, _ := strconv.Atoi(mark[1]); version != formatVersion {
		return "", fmt.Errorf("%s has format %s, and this thresh knows only format %d; upgrade thresh", path, mark[1], formatVersion)
	}
	for _, kind := range sectionOrder {
		s := savedSection(report, kind)
		mentioned := strings.Contains(report, "<!-- "+string(kind)+" ") || strings.Contains(report, "<!-- end of "+string(kind)+" ")
		if mentioned && (s.headline == "" || s.details == "") {
			return "", fmt.Errorf("%s: a mark around the %s section is missing; restore the file, or delete it to start afresh", path, kind)
		}
	}
	return report, nil
}

func marks(kind Kind, part string) (begin, end string) {
	return fmt.Sprintf("<!-- %s %s -->\n\n", kind, part), fmt.Sprintf("<!-- end of %s %s -->\n", kind, part)
}

func savedSection(report string, kind Kind) Section {
	between := func(begin, end string) string {
		_, rest, _ := strings.Cut(report, begin)
		if part, _, found := strings.Cut(rest, end); found {
			return part
		}
		return ""
	}
	return Section{kind: kind, headline: between(marks(kind, "headline")), details: between(marks(kind, "details"))}
}

func assemble(old string, fresh []Section) (report string, kept []Kind) {
	var headlines, details string
	enclose := func(kind Kind, part, content string) string {
		begin, end := marks(kind, part)
		return begin + content + end
	}
	for _, kind := range sectionOrder {
		section := savedSection(old, kind)
		if i := slices.IndexFunc(fresh, func(s Section) bool { return s.kind == kind }); i >= 0 {
			section = fresh[i]
		} else if section.headline != "" {
			kept = append(kept, kind)
		} else {
			continue
		}
		headlines += enclose(kind, "headline", section.headline)
		details += enclose(kind, "details", section.details)
	}
	return fmt.Sprintf("<!-- thresh report, format %d. Generated: edits are overwritten. -->\n\n# Report\n\n", formatVersion) +
		headlines + details + "\n" + method, kept
}

func writeFile(path string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return store.Replace(path, store.ReplaceOptions{Mode: mode}, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
