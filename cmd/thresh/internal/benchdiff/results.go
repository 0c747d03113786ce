package benchdiff

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchmath"
	"golang.org/x/perf/benchunit"

	"github.com/thresh/thresh/core/text"
)

// maxResultsMiB is room for about half a million samples.
const maxResultsMiB = 64

// Results holds the samples in one file of benchmark output.
type Results struct {
	Warnings []string // lines that could not be read

	name       string
	benchmarks []*benchmark
	config     map[string]string
	units      benchfmt.UnitMetadataMap
	procs      string // the "-8" that ends every name, if one does
}

type benchmarkID struct{ pkg, name string }

type benchmark struct {
	benchmarkID
	units   []string // in the order of the file
	samples map[string][]float64
}

var (
	failureLine = regexp.MustCompile(`^(FAIL\b|panic: |fatal error: )|--- FAIL: `)
	procsSuffix = regexp.MustCompile(`-\d+$`)
)

// Read parses the output of "go test -bench"; name is for messages. Output that
// records a failure, or holds no result, is an error.
func Read(r io.Reader, name string) (*Results, error) {
	data, err := text.ReadAll(r, name, maxResultsMiB)
	if err != nil {
		return nil, err
	}
	if data, err = tidyLines(data, name); err != nil {
		return nil, err
	}

	results := &Results{name: name, config: map[string]string{}}
	index := map[benchmarkID]*benchmark{}
	reader := benchfmt.NewReader(bytes.NewReader(data), name)
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			results.Warnings = append(results.Warnings, record.Error())
		case *benchfmt.Result:
			if err := results.add(record, index); err != nil {
				return nil, err
			}
		}
	}
	switch {
	case reader.Err() != nil:
		return nil, reader.Err()
	case len(results.benchmarks) == 0 && len(results.Warnings) > 0:
		return nil, fmt.Errorf("no readable benchmark results: %s", results.Warnings[0])
	case len(results.benchmarks) == 0:
		return nil, fmt.Errorf(`%s: no benchmark results; want the plain output of "go test -bench"`, name)
	}
	results.units, results.procs = reader.Units(), commonProcs(results.benchmarks)
	return results, nil
}

// tidyLines removes the indentation of pasted output, whose results would be passed
// over, and refuses a run that failed.
func tidyLines(data []byte, name string) ([]byte, error) {
	var tidy []byte
	number := 0
	for line := range bytes.Lines(data) {
		number++
		line = bytes.TrimSpace(line)
		if failureLine.Match(line) {
			return nil, fmt.Errorf("%s:%d: the benchmarks failed: %.80s", name, number, line)
		}
		tidy = append(append(tidy, line...), '\n')
	}
	return tidy, nil
}

func (r *Results) add(result *benchfmt.Result, index map[benchmarkID]*benchmark) error {
	id := benchmarkID{result.GetConfig("pkg"), result.Name.String()}
	b := index[id]
	if b == nil {
		b = &benchmark{benchmarkID: id, samples: map[string][]float64{}}
		index[id], r.benchmarks = b, append(r.benchmarks, b)
		for _, setting := range result.Config {
			r.config[setting.Key] = string(setting.Value)
		}
	}
	for _, measured := range result.Values {
		value, unit := benchunit.Tidy(measured.Value, measured.Unit) // the reader leaves zeros untidied
		if math.IsNaN(value) || math.IsInf(value, 0) {
			_, line := result.Pos()
			return fmt.Errorf("%s:%d: %v %s is not a measurement", r.name, line, value, unit)
		}
		if b.samples[unit] == nil {
			b.units = append(b.units, unit)
		}
		b.samples[unit] = append(b.samples[unit], value)
	}
	return nil
}

// commonProcs finds the GOMAXPROCS suffix. Where names end differently, the number
// is part of what tells them apart ("-cpu 1,4", or "size-64").
func commonProcs(benchmarks []*benchmark) string {
	procs := procsSuffix.FindString(benchmarks[0].name)
	if slices.ContainsFunc(benchmarks, func(b *benchmark) bool { return !strings.HasSuffix(b.name, procs) }) {
		return ""
	}
	return procs
}

func (r *Results) shortName(b *benchmark) string { return strings.TrimSuffix(b.name, r.procs) }

// title is the short name, with its package where the file has several.
func (r *Results) title(b *benchmark) string {
	if r.benchmarks[0].pkg == r.benchmarks[len(r.benchmarks)-1].pkg {
		return r.shortName(b)
	}
	return b.pkg + "." + r.shortName(b)
}

// Config returns the value of a "key: value" line such as "cpu", or "".
func (r *Results) Config(key string) string { return r.config[key] }

// Measurement sums up the samples of one benchmark in one unit.
type Measurement struct {
	Benchmark string  `json:"-"`
	Unit      string  `json:"-"` // a base unit: sec/op for ns/op, B/s for MB/s
	Median    float64 `json:"median"`
	// Low and High bound the median with 95% confidence. Below six samples they are the extremes.
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Samples int     `json:"samples"`
}

// Measurements returns every benchmark in every unit, in the order of the file.
func (r *Results) Measurements() []Measurement {
	var all []Measurement
	for _, b := range r.benchmarks {
		for _, unit := range b.units {
			all = append(all, r.measure(b, unit))
		}
	}
	return all
}

func (r *Results) measure(b *benchmark, unit string) Measurement {
	sample := b.sample(unit)
	summary := benchmath.AssumeNothing.Summary(sample, 0.95)
	return Measurement{
		Benchmark: r.title(b), Unit: unit, Median: summary.Center, Samples: len(sample.Values),
		Low: max(summary.Lo, slices.Min(sample.Values)), High: min(summary.Hi, slices.Max(sample.Values)),
	}
}

func (b *benchmark) sample(unit string) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(b.samples[unit]), &benchmath.DefaultThresholds)
}

// String gives the median and how far its interval reaches, as in "1.280m ±3%".
func (m Measurement) String() string {
	median := benchunit.Scale(m.Median, benchunit.Decimal)
	if m.Median == math.Trunc(m.Median) && math.Abs(m.Median) < 1000 {
		median = benchunit.NoOpScaler.Format(m.Median)
	}
	if m.Low == m.High {
		return median
	}
	return median + " ±" + benchmath.Summary{Center: m.Median, Lo: m.Low, Hi: m.High}.PctRangeString()
}
