package eval

// Counts is what every rate is made of.
type Counts struct {
	Found   int `json:"found"`   // wanted labels that some output matches
	Wanted  int `json:"wanted"`  // keep learnings, or blocks that owe a status
	Garbage int `json:"garbage"` // outputs that match no label
	Neutral int `json:"neutral"` // outputs that are neither credited nor penalised
}

func (c Counts) plus(o Counts) Counts {
	return Counts{c.Found + o.Found, c.Wanted + o.Wanted, c.Garbage + o.Garbage, c.Neutral + o.Neutral}
}

func (c Counts) precision() ratio { return ratioOf(c.Found, c.Found+c.Garbage) }
func (c Counts) recall() ratio    { return ratioOf(c.Found, c.Wanted) }

func (c Counts) f1() ratio {
	return ratio{float64(c.Found), float64(c.Found+c.Garbage+c.Wanted) / 2}
}

// Score is counts with their rates. A rate and its interval are nil where the
// rate is undefined, as precision is when nothing was put out.
type Score struct {
	Precision         *float64  `json:"precision"`
	PrecisionInterval *Interval `json:"precision_interval"`
	Recall            *float64  `json:"recall"`
	RecallInterval    *Interval `json:"recall_interval"`
	F1                *float64  `json:"f1"`
	F1Interval        *Interval `json:"f1_interval"`
	Counts
}

func scoreOf(cases []Case) Score {
	var s Score
	for _, c := range cases {
		s.Counts = s.plus(c.Counts)
	}
	s.Precision, s.PrecisionInterval = estimate(observe(cases, Counts.precision))
	s.Recall, s.RecallInterval = estimate(observe(cases, Counts.recall))
	if s.Wanted > 0 {
		s.F1, s.F1Interval = estimate(observe(cases, Counts.f1))
	}
	return s
}

func observe(cases []Case, rate func(Counts) ratio) []observation {
	observations := make([]observation, len(cases))
	for i, c := range cases {
		observations[i] = observation{c.Group, rate(c.Counts)}
	}
	return observations
}
