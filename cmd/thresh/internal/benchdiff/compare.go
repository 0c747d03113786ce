package benchdiff

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/perf/benchmath"
)

// minSamples is the fewest on each side with which a U test can reach p < 0.05.
const minSamples = 4

// Tolerance holds the changes that are let through, as fractions: 0.05 is 5%.
type Tolerance struct {
	Noisy float64 // for time, throughput and other units that vary from run to run
	Exact float64 // for allocations, and units declared "assume=exact"
}

// Verdict is the judgement on one benchmark in one unit.
type Verdict string

// The verdicts.
const (
	Unchanged  Verdict = "unchanged" // not significant, or within the tolerance
	Improved   Verdict = "improved"
	Regressed  Verdict = "regressed"
	Changed    Verdict = "changed" // in a unit whose better direction is unknown
	Undersized Verdict = "too_few_samples"
)

// Change compares one benchmark in one unit.
type Change struct {
	Benchmark string      `json:"benchmark"`
	Unit      string      `json:"unit"`
	Old       Measurement `json:"old"`
	New       Measurement `json:"new"`
	P         *float64    `json:"p"` // of the Mann-Whitney U test; nil for exact units
	// Significant says that noise does not explain the change, however small it is.
	Significant bool    `json:"significant"`
	Verdict     Verdict `json:"verdict"`
}

// Comparison is what [Compare] found. It is a pass only if no change is [Regressed]
// and Unjudged is empty.
type Comparison struct {
	Changes  []Change
	Unjudged []string // what could not be compared, and why
	Warnings []string
}

// Compare judges every benchmark of before against the same one in after.
func Compare(before, after *Results, tolerance Tolerance) Comparison {
	c := Comparison{Warnings: slices.Concat(before.Warnings, after.Warnings)}
	for _, key := range []string{"goos", "goarch", "cpu", "go", "inputs"} {
		if was, is := before.Config(key), after.Config(key); was != is && was != "" && is != "" {
			c.warnf("%s differs: %q in %s, %q in %s", key, was, before.name, is, after.name)
		}
	}
	pairs, added := pair(before, after)
	for _, was := range before.benchmarks {
		is := pairs[was]
		if is == nil {
			c.Unjudged = append(c.Unjudged, fmt.Sprintf("%s lacks the benchmark %s", after.name, before.title(was)))
			continue
		}
		if was.name != is.name {
			c.warnf("GOMAXPROCS differs: names end in %s in %s and %s in %s",
				cmp.Or(before.procs, "no number"), before.name, cmp.Or(after.procs, "no number"), after.name)
		}
		c.compareBenchmark(side{before, was}, side{after, is}, tolerance)
	}
	for _, b := range added {
		c.warnf("%s is new, so it was not compared", after.title(b))
	}
	return c
}

func (c *Comparison) warnf(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(c.Warnings, warning) {
		c.Warnings = append(c.Warnings, warning)
	}
}

// pair matches benchmarks by package and full name, and the rest by short name
// where that is not ambiguous.
func pair(before, after *Results) (pairs map[*benchmark]*benchmark, added []*benchmark) {
	pairs = map[*benchmark]*benchmark{}
	paired := map[*benchmark]bool{}
	for _, key := range []func(*Results, *benchmark) benchmarkID{
		func(_ *Results, b *benchmark) benchmarkID { return b.benchmarkID },
		func(r *Results, b *benchmark) benchmarkID { return benchmarkID{b.pkg, r.shortName(b)} },
		func(r *Results, b *benchmark) benchmarkID { return benchmarkID{name: r.shortName(b)} },
	} {
		free := map[benchmarkID][]*benchmark{}
		for _, b := range after.benchmarks {
			free[key(after, b)] = append(free[key(after, b)], b)
		}
		for _, b := range before.benchmarks {
			if found := free[key(before, b)]; pairs[b] == nil && len(found) == 1 && !paired[found[0]] {
				pairs[b], paired[found[0]] = found[0], true
			}
		}
	}
	return pairs, slices.DeleteFunc(slices.Clone(after.benchmarks), func(b *benchmark) bool { return paired[b] })
}

// side is a benchmark and the file that it came from.
type side struct {
	file *Results
	*benchmark
}

func (c *Comparison) compareBenchmark(was, is side, tolerance Tolerance) {
	title, undersized := was.file.title(was.benchmark), false
	for _, unit := range was.units {
		if is.samples[unit] == nil {
			c.Unjudged = append(c.Unjudged, fmt.Sprintf("%s lacks %s for %s", is.file.name, unit, title))
			continue
		}
		change := judge(was, is, unit, tolerance)
		c.Changes = append(c.Changes, change)
		switch {
		case change.Verdict == Changed:
			c.warnf(`%s changed, but which way is better is unknown: print the line "Unit %[1]s better=lower" or "better=higher"`, unit)
		case change.Verdict == Undersized && !undersized:
			undersized = true
			c.Unjudged = append(c.Unjudged, fmt.Sprintf("too few samples of %s: %d in %s and %d in %s, and each needs %d (use -count)",
				title, change.Old.Samples, was.file.name, change.New.Samples, is.file.name, minSamples))
		}
	}
}

func judge(was, is side, unit string, tolerance Tolerance) Change {
	before, after := was.file.measure(was.benchmark, unit), is.file.measure(is.benchmark, unit)
	change := Change{Benchmark: before.Benchmark, Unit: unit, Old: before, New: after, Verdict: Unchanged}
	allowed := tolerance.Noisy
	switch {
	case was.file.isExact(unit) || is.file.isExact(unit):
		// Pools and maps make even allocations wobble, so compare intervals: for steady counts they are points.
		change.Significant, allowed = after.Low > before.High || after.High < before.Low, tolerance.Exact
	case min(before.Samples, after.Samples) < minSamples:
		change.Verdict = Undersized
	default:
		test := benchmath.AssumeNothing.Compare(was.sample(unit), is.sample(unit))
		change.P, change.Significant = &test.P, test.P < test.Alpha
	}
	// Measuring from the smaller value gives a time and its throughput the same verdict.
	rise := after.Median - before.Median
	if !change.Significant || math.Abs(rise) <= allowed*min(math.Abs(before.Median), math.Abs(after.Median)) {
		return change
	}
	switch gain := rise * float64(cmp.Or(is.file.direction(unit), was.file.direction(unit))); {
	case gain > 0:
		change.Verdict = Improved
	case gain < 0:
		change.Verdict = Regressed
	default:
		change.Verdict = Changed
	}
	return change
}

func (r *Results) isExact(unit string) bool {
	return unit == "allocs/op" || unit == "B/op" || r.units.GetAssumption(unit) == benchmath.AssumeExact
}

// direction is +1 if more of the unit is better, -1 if less is, and 0 if that is unknown.
func (r *Results) direction(unit string) int {
	switch declared := r.units.GetBetter(unit); {
	case declared != 0:
		return declared
	case strings.HasSuffix(unit, "/s"), strings.HasSuffix(unit, "/sec"):
		return +1
	case strings.HasPrefix(unit, "sec/"), strings.HasSuffix(unit, "-sec"):
		return -1
	}
	return 0
}
