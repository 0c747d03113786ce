package document

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/cmd/thresh/internal/benchdiff"
	"github.com/thresh/thresh/cmd/thresh/internal/report"
)

const decode, bareRead = "Baseline/decode", "Baseline/read"

// races are the benchmarks that have a baseline on the same input.
var races = []struct {
	job, benchmark, baseline string
	target                   float64 // times as fast; 0 for none
}{
	{"read", "Read", decode, 0},
	{"learn with cues, end to end", "Learn/cues", decode, 6},
	{"plan a prune", "Prune/plan", decode, 3},
	{"prune and verify", "Prune/verified", decode, 1},
	{"strip", "Strip/scanner", "Strip/regexp", 100},
}

// Speed reports the output of "go test -bench".
func Speed(results *benchdiff.Results) Section {
	measured := map[string]map[string]benchdiff.Measurement{}
	var names []string
	var samples []int
	for _, m := range results.Measurements() {
		if measured[m.Benchmark] == nil {
			measured[m.Benchmark], names = map[string]benchdiff.Measurement{}, append(names, m.Benchmark)
		}
		measured[m.Benchmark][m.Unit], samples = m, append(samples, m.Samples)
	}

	count := strconv.Itoa(slices.Min(samples))
	if most := slices.Max(samples); most > slices.Min(samples) {
		count += " to " + strconv.Itoa(most)
	}
	facts := []string{"Samples behind each median: " + count}
	for _, key := range []string{"cpu", "gomaxprocs", "goos", "goarch", "go", "inputs"} {
		if value := results.Config(key); value != "" {
			facts = append(facts, key+": "+value)
		}
	}
	setup := strings.Join(facts, "; ")
	all := report.Table{
		Header: slices.Concat([]string{"Benchmark"}, usualUnits, []string{"Other"}),
		Note:   "Medians with their 95% intervals (below six samples, their extremes), in base units with SI prefixes. " + setup + ".",
	}
	for _, name := range names {
		all.Rows = append(all.Rows, benchmarkRow(name, measured[name]))
	}

	var headline, details markdown
	headline.paragraph("## Speed")
	headline.tables(report.Table{
		Header: []string{"Job", "Throughput", "Baseline", "Times as fast", "Target", "Times as long as a bare read"},
		Rows:   raceRows(measured), Note: setup + ".",
	})
	headline.paragraph("[Every benchmark](#benchmarks) is listed below.")
	details.paragraph("## Benchmarks")
	details.tables(all)
	return Section{kind: Benchmarks, headline: headline.String(), details: details.String()}
}

func raceRows(measured map[string]map[string]benchdiff.Measurement) (rows [][]string) {
	speed := func(name string) float64 { return measured[name]["B/s"].Median }
	for _, race := range races {
		ours, theirs := speed(race.benchmark), speed(race.baseline)
		if ours == 0 || theirs == 0 {
			continue
		}
		baseline, target, distance := "regular expressions", "", ""
		if race.baseline == decode {
			baseline = "encoding/json"
			if speed(bareRead) > 0 {
				distance = fmt.Sprintf("%.1f×", speed(bareRead)/ours)
			}
		}
		if race.target > 0 {
			target = fmt.Sprintf("%g×, met", race.target)
			if ours < race.target*theirs {
				target = fmt.Sprintf("%g×, missed", race.target)
			}
		}
		rows = append(rows, []string{
			race.job, fmt.Sprintf("%.0f MB/s", ours/1e6), fmt.Sprintf("%s, %.1f MB/s", baseline, theirs/1e6),
			fmt.Sprintf("%.1f×", ours/theirs), target, distance,
		})
	}
	return rows
}

var usualUnits = []string{"sec/op", "B/s", "B/op", "allocs/op"}

func benchmarkRow(name string, byUnit map[string]benchdiff.Measurement) []string {
	row := make([]string, len(usualUnits))
	var others []string
	for unit, m := range byUnit {
		if i := slices.Index(usualUnits, unit); i >= 0 {
			row[i] = m.String()
		} else {
			others = append(others, unit+" "+m.String())
		}
	}
	slices.Sort(others)
	return slices.Concat([]string{name}, row, []string{strings.Join(others, ", ")})
}
