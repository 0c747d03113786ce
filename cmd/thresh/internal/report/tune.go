package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/thresh/thresh/eval"
)

// Curve is the two rates at each value of a setting, with the recommended one marked.
func Curve(curve eval.Curve, r eval.Recommendation) Table {
	t := Table{Note: "In brackets: 95% intervals."}
	for _, p := range curve.Points {
		var marks []string
		if p.Value == curve.Current {
			marks = append(marks, "current")
		}
		if r.Value != nil && p.Value == *r.Value {
			marks = append(marks, "chosen")
		}
		t.Header = append(rateHeader(curve.Setting, p.Rates), "")
		t.Rows = append(t.Rows, append(rateRow(strconv.FormatFloat(p.Value, 'f', -1, 64), p.Rates), strings.Join(marks, ", ")))
	}
	return t
}

// Confirmation is the chosen value's rates on the part that chose it, and on the rest.
func Confirmation(r eval.Recommendation) Table {
	if r.Value == nil {
		return Table{}
	}
	return Table{
		Header: rateHeader(fmt.Sprintf("At %g", *r.Value), r.Chosen.Rates),
		Rows:   [][]string{rateRow("chosen on "+r.Chosen.Name, r.Chosen.Rates), rateRow(r.HeldOut.Name+" held out", r.HeldOut.Rates)},
	}
}

func rateHeader(first string, rates [2]eval.Rate) []string {
	header := []string{first}
	for _, rate := range rates {
		header = append(header, strings.ToUpper(string(rate.Measure[:1]))+string(rate.Measure[1:]))
	}
	return header
}

func rateRow(first string, rates [2]eval.Rate) []string {
	return []string{first, formatEstimate(rates[0].Value, rates[0].Interval), formatEstimate(rates[1].Value, rates[1].Interval)}
}

// Advice states an aim and what came of it, in two lines.
func Advice(setting string, r eval.Recommendation) string {
	bound := "at least"
	if r.Aim.Hold == eval.Harm {
		bound = "at most"
	}
	var finding string
	switch r.Finding {
	case eval.Confirmed:
		finding = fmt.Sprintf("Recommended: %s = %g", setting, *r.Value)
	case eval.Uncertain:
		finding = fmt.Sprintf("Recommended, but not confirmed: %s = %g", setting, *r.Value)
	case eval.Refuted:
		finding = fmt.Sprintf("No recommendation: %g did not hold up", *r.Value)
	case eval.OutOfReach:
		finding = "No recommendation: the aim is out of reach"
	case eval.TooSmall:
		finding = "No recommendation: the corpus is too small"
	}
	return fmt.Sprintf("Aim: most %s with %s %s %g.\n%s; %s.\n", r.Maximise, r.Aim.Hold, bound, r.Aim.Limit, finding, r.Detail)
}
