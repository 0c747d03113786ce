package benchdiff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

// samples writes one result line per value.
func samples(name, unit string, values ...float64) string {
	var lines strings.Builder
	for _, value := range values {
		fmt.Fprintf(&lines, "Benchmark%s\t1000\t%v %s\n", name, value, unit)
	}
	return lines.String()
}

// near writes ten samples within 2% of value.
func near(name, unit string, value float64) string {
	values := make([]float64, 10)
	for i := range values {
		values[i] = value * (0.98 + 0.004*float64(i))
	}
	return samples(name, unit, values...)
}

func mustRead(t *testing.T, content, name string) *Results {
	t.Helper()
	results, err := Read(strings.NewReader(content), name)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestCompare(t *testing.T) {
	const ns, allocs = "ns/op", "allocs/op"
	base := near("Parse-4", ns, 100)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(base, "\n", "\r\n"))
	for name, test := range map[string]struct {
		before, after     string
		want              []Verdict
		unjudged, warning string
	}{
		"ten times slower":             {before: base, after: near("Parse-4", ns, 1000), want: []Verdict{Regressed}},
		"faster":                       {before: base, after: near("Parse-4", ns, 50), want: []Verdict{Improved}},
		"significant but tolerated":    {before: base, after: near("Parse-4", ns, 104), want: []Verdict{Unchanged}},
		"large but not significant":    {before: base, after: samples("Parse-4", ns, 60, 70, 150, 160, 170), want: []Verdict{Unchanged}},
		"one lucky sample before":      {before: base + samples("Parse-4", ns, 10), after: base, want: []Verdict{Unchanged}},
		"throughput rises":             {before: near("Parse", "MB/s", 100), after: near("Parse", "MB/s", 200), want: []Verdict{Improved}},
		"throughput falls":             {before: near("Parse", "rows/s", 100), after: near("Parse", "rows/s", 90), want: []Verdict{Regressed}},
		"one more allocation":          {before: samples("Parse", allocs, 1000), after: samples("Parse", allocs, 1001), want: []Verdict{Regressed}},
		"the first allocation":         {before: samples("Parse", "B/op", 0), after: samples("Parse", "B/op", 8), want: []Verdict{Regressed}},
		"allocations that wobble":      {before: samples("Parse", allocs, 50, 50, 50, 51), after: samples("Parse", allocs, 50, 51, 51, 51), want: []Verdict{Unchanged}},
		"an outlier hides nothing":     {before: samples("Parse", allocs, 5, 5, 5, 5, 5, 5, 5, 5, 5, 9), after: samples("Parse", allocs, 6, 6), want: []Verdict{Regressed}},
		"a declared direction":         {before: near("Parse", "hits", 100), after: "Unit hits better=higher\n" + near("Parse", "hits", 50), want: []Verdict{Regressed}},
		"an unknown direction":         {before: near("Parse", "hits", 100), after: near("Parse", "hits", 50), want: []Verdict{Changed}, warning: "Unit hits better="},
		"other GOMAXPROCS":             {before: base, after: near("Parse-8", ns, 200), want: []Verdict{Regressed}, warning: "GOMAXPROCS differs"},
		"no suffix on one core":        {before: base, after: near("Parse", ns, 100), want: []Verdict{Unchanged}, warning: "GOMAXPROCS differs"},
		"other hardware":               {before: "cpu: A\n" + base, after: "cpu: B\n" + base, want: []Verdict{Unchanged}, warning: "cpu differs"},
		"a new benchmark":              {before: base, after: base + near("Print-4", ns, 1), want: []Verdict{Unchanged}, warning: "Print is new"},
		"a damaged line":               {before: base, after: base + "BenchmarkParse-4 1000 12", want: []Verdict{Unchanged}, warning: "new:11"},
		"written by a Windows shell":   {before: base, after: utf16, want: []Verdict{Unchanged}},
		"pasted with indentation":      {before: base, after: "    " + strings.ReplaceAll(base, "\n", "\n    "), want: []Verdict{Unchanged}},
		"a missing benchmark":          {before: base, after: near("Print-4", ns, 100), unjudged: "new lacks the benchmark Parse", warning: "Print is new"},
		"a missing unit":               {before: samples("Parse", allocs, 1), after: near("Parse", ns, 1), unjudged: "new lacks allocs/op for Parse"},
		"too few samples":              {before: base, after: samples("Parse-4", ns, 100, 100, 100), want: []Verdict{Undersized}, unjudged: "10 in old and 3 in new"},
		"numbers that are not procs":   {before: near("Sum/n-8", ns, 1) + near("Sum/n-64", ns, 8), after: near("Sum/n-64", ns, 8) + near("Sum/n-8", ns, 2), want: []Verdict{Regressed, Unchanged}},
		"one name in several packages": {before: "pkg: a\n" + base + "pkg: b\n" + base, after: "pkg: b\n" + base, want: []Verdict{Unchanged}, unjudged: "lacks the benchmark a.Parse"},
	} {
		t.Run(name, func(t *testing.T) {
			c := Compare(mustRead(t, test.before, "old"), mustRead(t, test.after, "new"), Tolerance{Noisy: 0.05})
			var got []Verdict
			for _, change := range c.Changes {
				got = append(got, change.Verdict)
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("verdicts (-want +got):\n%s", diff)
			}
			checkMessages(t, c.Unjudged, test.unjudged)
			checkMessages(t, c.Warnings, test.warning)
		})
	}
}

func checkMessages(t *testing.T, got []string, want string) {
	t.Helper()
	if all := strings.Join(got, "\n"); !strings.Contains(all, want) || want == "" && all != "" {
		t.Errorf("got messages %q, want %q", got, want)
	}
}

func TestReadRefuses(t *testing.T) {
	good := samples("Parse", "ns/op", 100)
	for content, want := range map[string]string{
		"":                                    "f: no benchmark results",
		"PASS\nok  \tshop\t0.1s\n":            "f: no benchmark results",
		"FAIL\n":                              "f:1: the benchmarks failed",
		good + "FAIL\tshop [build failed]\n":  "f:2: the benchmarks failed",
		good + "BenchmarkB \t--- FAIL: B\n":   "f:2: the benchmarks failed",
		good + "panic: index out of range\n":  "f:2: the benchmarks failed",
		good + "BenchmarkParse 1 NaN ns/op\n": "f:2: NaN sec/op is not a measurement",
		"BenchmarkParse 1 1,5 ns/op\n":        "no readable benchmark results: f:1",
		good + strings.Repeat("x", 1<<17):     "f:1: bufio.Scanner: token too long",
	} {
		if _, err := Read(strings.NewReader(content), "f"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Read(%.60q): got error %v, want %q", content, err, want)
		}
	}
}

func FuzzNothingRegressesAgainstItself(f *testing.F) {
	f.Add("pkg: a\nUnit x better=higher assume=exact\n" + near("A/n-1-8", "x", 3) + "pkg: b\n" + samples("A-8", "B/op", 0, 1))
	f.Fuzz(func(t *testing.T, content string) {
		results, err := Read(strings.NewReader(content), "f")
		if err != nil {
			return
		}
		c := Compare(results, results, Tolerance{})
		if len(c.Changes) != len(results.Measurements()) {
			t.Errorf("%d changes for %d measurements", len(c.Changes), len(results.Measurements()))
		}
		for _, change := range c.Changes {
			if change.Verdict != Unchanged && change.Verdict != Undersized || change.New.String() == "" {
				t.Errorf("got %+v", change)
			}
		}
	})
}
