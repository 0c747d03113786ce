package eval

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Aim holds one measure of a curve to a limit, and asks for the most of the other.
type Aim struct {
	Hold  Measure `json:"hold"`
	Limit float64 `json:"limit"` // a ceiling for Harm, and otherwise a floor
}

// margin is how far a figure is on the right side of the limit.
func (a Aim) margin(figure float64) float64 {
	if a.Hold == Harm {
		return a.Limit - figure
	}
	return figure - a.Limit
}

// Finding is how far a recommendation can be trusted.
type Finding string

// The findings. Only the first three come with a value.
const (
	Confirmed  Finding = "confirmed"    // the held-out part meets the aim too
	Uncertain  Finding = "uncertain"    // it falls short by no more than chance explains, or is very small
	Refuted    Finding = "refuted"      // it falls short by more
	OutOfReach Finding = "out_of_reach" // no value meets the aim
	TooSmall   Finding = "too_small"    // there is too little to choose on and confirm
)

// Recommendation is the value of a setting that serves an aim best.
type Recommendation struct {
	Aim      Aim      `json:"aim"`
	Maximise Measure  `json:"maximise"`
	Finding  Finding  `json:"finding"`
	Value    *float64 `json:"value"`
	Detail   string   `json:"detail"`             // the finding in words
	Chosen   *Part    `json:"chosen,omitempty"`   // the rates at Value on the part that chose it
	HeldOut  *Part    `json:"held_out,omitempty"` // and on the rest
}

// Part is a point as measured on some of the corpus.
type Part struct {
	Name  string  `json:"name"` // such as "12 authors"
	Rates [2]Rate `json:"rates"`
}

const (
	minToTune  = 30 // things that each measure must be a share of, somewhere on the curve
	minToJudge = 10 // and that the held measure must be a share of, on one part at one value
)

// Recommend chooses a value on two thirds of the authors, and checks it on the rest.
// With too few authors it splits the cases instead.
func (c Curve) Recommend(aim Aim) (Recommendation, error) {
	if len(c.Points) == 0 {
		return Recommendation{}, errors.New("the curve has no points")
	}
	first := c.Points[0].Rates
	held := slices.IndexFunc(first[:], func(r Rate) bool { return r.Measure == aim.Hold })
	if held < 0 {
		return Recommendation{}, fmt.Errorf("this curve has %s and %s, so the aim cannot be about %s", first[0].Measure, first[1].Measure, aim.Hold)
	}
	gained := 1 - held
	r := Recommendation{Aim: aim, Maximise: first[gained].Measure, Finding: TooSmall}
	choosing, heldOut := split(first[1].observations)
	r.Detail = c.shortfall(choosing.units + heldOut.units)
	if r.Detail != "" {
		return r, nil
	}

	var eligible []Point
	for _, p := range c.Points {
		p.Rates = choosing.measure(p).Rates
		if p.Rates[held].Of >= minToJudge && p.Rates[gained].Value != nil && *p.Rates[gained].Value > 0 {
			eligible = append(eligible, p)
		}
	}
	if len(eligible) == 0 {
		r.Finding, r.Detail = OutOfReach, fmt.Sprintf("no value gives any %s on enough cases to judge", r.Maximise)
		return r, nil
	}
	margin := func(p Point) float64 { return aim.margin(*p.Rates[held].Value) }
	best := slices.MaxFunc(eligible, func(a, b Point) int {
		return cmp.Or(
			cmp.Compare(min(margin(a), 0), min(margin(b), 0)),
			cmp.Compare(*a.Rates[gained].Value, *b.Rates[gained].Value),
			cmp.Compare(margin(a), margin(b)),
			cmp.Compare(math.Abs(b.Value-c.Current), math.Abs(a.Value-c.Current)),
		)
	})
	if margin(best) < 0 {
		r.Finding = OutOfReach
		r.Detail = fmt.Sprintf("of the values that give any %s on the %s used for choosing, the best has %s %.3f there, at %g",
			r.Maximise, choosing, aim.Hold, *best.Rates[held].Value, best.Value)
		return r, nil
	}
	whole := c.Points[slices.IndexFunc(c.Points, func(p Point) bool { return p.Value == best.Value })]
	r.Value, r.Chosen, r.HeldOut = &best.Value, new(choosing.measure(whole)), new(heldOut.measure(whole))
	r.Finding, r.Detail = aim.confirm(r.HeldOut.Rates[held], heldOut)
	return r, nil
}

// shortfall says why the curve is too small to tune on, or is "".
func (c Curve) shortfall(units int) string {
	if units < minUnits {
		return fmt.Sprintf("it takes %d cases to hold some out, and it has %d", minUnits, units)
	}
	for i, rate := range c.Points[0].Rates {
		most := slices.MaxFunc(c.Points, func(a, b Point) int { return cmp.Compare(a.Rates[i].Of, b.Rates[i].Of) }).Rates[i].Of
		if most < minToTune {
			return fmt.Sprintf("%s would be a share of only %d, and it takes %d to choose a value and confirm it", rate.Measure, most, minToTune)
		}
	}
	return ""
}

func (a Aim) confirm(rate Rate, on subset) (Finding, string) {
	switch {
	case rate.Value != nil && max(a.margin(rate.Interval.Low), a.margin(rate.Interval.High)) < 0:
		return Refuted, fmt.Sprintf("the %s held out miss the aim by more than chance explains", on)
	case rate.Of < minToJudge:
		return Uncertain, fmt.Sprintf("on the %s held out, %s is a share of only %d", on, a.Hold, rate.Of)
	case a.margin(*rate.Value) < 0:
		return Uncertain, fmt.Sprintf("the %s held out miss the aim, though by no more than chance explains", on)
	}
	return Confirmed, fmt.Sprintf("the %s held out meet the aim too", on)
}

// subset is some of a curve's authors, or of its cases.
type subset struct {
	indexes  []int // of their observations
	units    int
	byAuthor bool
}

func (s subset) String() string {
	if s.byAuthor {
		return fmt.Sprintf("%d authors", s.units)
	}
	return fmt.Sprintf("%d cases", s.units)
}

// split holds out every third unit in order of size, so that both parts get large
// and small ones. It looks at no outcome: a size does not depend on the setting.
func split(observations []observation) (choosing, heldOut subset) {
	unit, count, byAuthor := unitsOf(observations)
	sizes, order := pool(observations), make([]int, count)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b].whole, sizes[a].whole) })
	choosing.byAuthor, heldOut.byAuthor = byAuthor, byAuthor
	sides := make([]*subset, count)
	for rank, u := range order {
		sides[u] = &choosing
		if rank%3 == 1 {
			sides[u] = &heldOut
		}
		sides[u].units++
	}
	for i, u := range unit {
		sides[u].indexes = append(sides[u].indexes, i)
	}
	return choosing, heldOut
}

func (s subset) measure(p Point) Part {
	part := Part{Name: s.String()}
	for i, rate := range p.Rates {
		var observations []observation
		for _, index := range s.indexes {
			observations = append(observations, rate.observations[index])
		}
		part.Rates[i] = rateOf(rate.Measure, observations)
	}
	return part
}
