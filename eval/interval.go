package eval

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Interval is a 95% confidence interval.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

const (
	seed      = 12345
	resamples = 2000
	// minUnits is the fewest authors, or cases, whose resamples say anything about spread.
	minUnits = 5
)

// ratio is a rate that can still be added to another.
type ratio struct{ part, whole float64 }

func ratioOf[T int | int64](part, whole T) ratio { return ratio{float64(part), float64(whole)} }

func (r ratio) plus(o ratio) ratio { return ratio{r.part + o.part, r.whole + o.whole} }

// value is NaN where the rate is undefined.
func (r ratio) value() float64 { return r.part / r.whole }

// wilson is the interval of a proportion of independent trials.
func (r ratio) wilson() Interval {
	const z = 1.959964
	centre := (r.part + z*z/2) / (r.whole + z*z)
	spread := z * math.Sqrt(max(0, r.part*(r.whole-r.part)/r.whole)+z*z/4) / (r.whole + z*z)
	return Interval{max(0, centre-spread), min(1, centre+spread)}
}

// Wilson returns the interval of a proportion of independent trials, of which there
// must be some. No interval of a [Score] is narrower, so it tells how large a corpus
// must be to prove a figure.
func Wilson(hits, trials float64) Interval { return *ratio{hits, trials}.wilson().rounded() }

// observation is one case's share of a rate.
type observation struct {
	group string
	ratio
}

func total(observations []observation) (sum ratio) {
	for _, o := range observations {
		sum = sum.plus(o.ratio)
	}
	return sum
}

// unitsOf numbers the units that are resampled and split, and gives each
// observation's. They are the authors, since one person's sessions resemble each
// other, or the cases where there are too few authors.
func unitsOf(observations []observation) (unit []int, count int, byAuthor bool) {
	numbers := map[string]int{}
	for _, o := range observations {
		if _, ok := numbers[o.group]; !ok {
			numbers[o.group] = len(numbers)
		}
		unit = append(unit, numbers[o.group])
	}
	if len(numbers) >= minUnits {
		return unit, len(numbers), true
	}
	for i := range unit {
		unit[i] = i
	}
	return unit, len(unit), false
}

// pool adds the observations up by unit.
func pool(observations []observation) []ratio {
	unit, count, _ := unitsOf(observations)
	units := make([]ratio, count)
	for i, o := range observations {
		units[unit[i]] = units[unit[i]].plus(o.ratio)
	}
	return units
}

func sumOf(units []ratio, drawn []int) (sum ratio) {
	for _, i := range drawn {
		sum = sum.plus(units[i])
	}
	return sum
}

// bootstrap returns the middle 95% of a statistic over draws of n units with
// replacement, or nil if it is NaN in all of them.
func bootstrap(n int, statistic func(drawn []int) float64) *Interval {
	random := rand.NewPCG(seed, 0)
	drawn, values := make([]int, n), make([]float64, 0, resamples)
	for range resamples {
		for i := range drawn {
			// Unlike rand.IntN, this is the same on every platform and Go release.
			drawn[i] = int(random.Uint64() >> 32 * uint64(n) >> 32)
		}
		if value := statistic(drawn); !math.IsNaN(value) {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return nil
	}
	slices.Sort(values)
	tail := len(values) / 40
	return &Interval{values[tail], values[len(values)-1-tail]}
}

// estimate returns a rate and its interval, or nil twice. Resampling alone would
// call five hits out of five certain, so the interval also covers Wilson's.
func estimate(observations []observation) (*float64, *Interval) {
	sum := total(observations)
	if sum.whole == 0 {
		return nil, nil
	}
	units, interval := pool(observations), sum.wilson()
	if resampled := bootstrap(len(units), func(drawn []int) float64 { return sumOf(units, drawn).value() }); resampled != nil {
		interval = Interval{min(interval.Low, resampled.Low), max(interval.High, resampled.High)}
	}
	return new(sum.value()), interval.rounded()
}

// rounded drops digits that mean nothing, and that differ between processors.
func (i Interval) rounded() *Interval {
	return &Interval{math.Round(i.Low*1e6) / 1e6, math.Round(i.High*1e6) / 1e6}
}
