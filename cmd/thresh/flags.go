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

// percentFlag is a fraction that is written in percent, with or without the sign.
type percentFlag float64

func (p *percentFlag) Type() string   { return "percent" }
func (p *percentFlag) String() string { return fmt.Sprintf("%g%%", 100*float64(*p)) }

func (p *percentFlag) Set(s string) error {
	percent, err := strconv.ParseFloat(strings.TrimSuffix(s, "%"), 64)
	if err != nil || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0) {
		return errors.New("want a percentage such as 5%")
	}
	*p = percentFlag(percent / 100)
	return nil
}
