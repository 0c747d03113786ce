package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// fractionFlag is a number from 0 to 1, or nil if the flag was not given.
type fractionFlag struct{ value *float64 }

func (*fractionFlag) Type() string { return "fraction" }

func (f *fractionFlag) String() string {
	if f.value == nil {
		return ""
	}
	return fmt.Sprint(*f.value)
}

func (f *fractionFlag) Set(s string) error {
	value, err := strconv.ParseFloat(s, 64)
	if err != nil || !(value >= 0 && value <= 1) {
		return errors.New("must be a number from 0 to 1")
	}
	f.value = &value
	return nil
}

// or returns the flag's value, or the default if it was not given.
func (f *fractionFlag) or(fallback float64) float64 { return *cmp.Or(f.value, &fallback) }

// toleranceFlag is a share, written as 5% or as 0.05. A bare number over 1 is
// refused, since it is more likely a percentage that lacks its sign.
type toleranceFlag float64

func (*toleranceFlag) Type() string     { return "share" }
func (t *toleranceFlag) String() string { return fmt.Sprintf("%g%%", 100*float64(*t)) }

func (t *toleranceFlag) Set(s string) error {
	number, isPercent := strings.CutSuffix(s, "%")
	share, err := strconv.ParseFloat(number, 64)
	if isPercent {
		share /= 100
	}
	if err != nil || math.IsNaN(share) || math.IsInf(share, 0) || share < 0 || share > 1 && !isPercent {
		return errors.New("must be a percentage such as 5%, or a fraction such as 0.05")
	}
	*t = toleranceFlag(share)
	return nil
}
