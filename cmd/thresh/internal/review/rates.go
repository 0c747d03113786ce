package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/store"
)

// Rate counts the decisions on one group of proposals.
type Rate struct {
	By       string `json:"by"` // "all", "type" or "confidence"
	Group    string `json:"group"`
	Accepted int    `json:"accepted"`
	Rejected int    `json:"rejected"`
}

// Rates counts the decisions in all, by type, and by tenths of confidence. Groups
// without a decision are left out.
func Rates(items []store.Item) []Rate {
	groupings := []struct {
		by    string
		group func(store.Item) string
	}{
		{"all", func(store.Item) string { return "all" }},
		{"type", func(item store.Item) string { return string(item.Type) }},
		{"confidence", func(item store.Item) string {
			tenth := float64(min(int(item.Confidence*10), 9))
			return fmt.Sprintf("%.1f-%.1f", tenth/10, (tenth+1)/10)
		}},
	}
	var all []Rate
	for _, grouping := range groupings {
		var rates []Rate
		for _, item := range items {
			if item.Status == learn.Pending {
				continue
			}
			group := grouping.group(item)
			i, found := slices.BinarySearchFunc(rates, group, func(r Rate, group string) int { return cmp.Compare(r.Group, group) })
			if !found {
				rates = slices.Insert(rates, i, Rate{By: grouping.by, Group: group})
			}
			if item.Status == learn.Accepted {
				rates[i].Accepted++
			} else {
				rates[i].Rejected++
			}
		}
		all = append(all, rates...)
	}
	return all
}
