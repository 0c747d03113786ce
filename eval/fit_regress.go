package eval

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/thresh/thresh/core/learn"
)

// Labels are few beside the features, so each weight is held near its presumed value
// by a Gaussian prior of this precision. The base rate is nearly free.
const (
	priorPrecision = 40
	basePrecision  = 1
)

// shortlistShare is the part of the sentences that the shortlist is set to hold.
const shortlistShare = 0.19

func featureNames(weights map[string]float64) []string { return slices.Sorted(maps.Keys(weights)) }

func fitWeights(examples []example, without []string) *learn.Weights {
	weights := learn.PriorWeights()
	var confidences []float64
	for byAgent, speaker := range map[bool]map[string]float64{false: weights.Person, true: weights.Agent} {
		var own []example
		for _, e := range examples {
			if e.byAgent == byAgent && !slices.Contains(without, e.group) {
				own = append(own, e)
			}
		}
		fitted := regress(own, speaker)
		for i, name := range featureNames(speaker) {
			speaker[name] = math.Round(fitted[i]*1e3) / 1e3
		}
		for _, e := range own {
			confidences = append(confidences, e.confidence(fitted))
		}
	}
	if slices.Sort(confidences); len(confidences) > 0 {
		weights.Shortlist = math.Ceil(1e4*confidences[int(float64(len(confidences))*(1-shortlistShare))]) / 1e4
	}
	return weights
}

func (e example) confidence(weights []float64) float64 {
	if len(e.features) == 0 {
		return 0
	}
	logOdds := 0.0
	for _, f := range e.features {
		logOdds += weights[f]
	}
	return 1 / (1 + math.Exp(-logOdds))
}

// regress finds the most probable weights of a logistic model by Newton's method,
// in the order of featureNames.
func regress(examples []example, prior map[string]float64) []float64 {
	names := featureNames(prior)
	n := len(names)
	weights := make([]float64, n)
	for i, name := range names {
		weights[i] = prior[name]
	}
	for range 50 {
		gradient, hessian := make([]float64, n), make([]float64, n*n)
		for i, name := range names {
			if hessian[i*n+i] = priorPrecision; name == "base" {
				hessian[i*n+i] = basePrecision
			}
			gradient[i] = hessian[i*n+i] * (weights[i] - prior[name])
		}
		for _, e := range examples {
			p := e.confidence(weights)
			residual, curvature := e.weight*p, e.weight*p*(1-p)
			if e.isLesson {
				residual -= e.weight
			}
			for _, i := range e.features {
				gradient[i] += residual
				for _, j := range e.features {
					hessian[i*n+j] += curvature
				}
			}
		}
		var factors mat.Cholesky
		step := mat.NewVecDense(n, nil)
		if !factors.Factorize(mat.NewSymDense(n, hessian)) || factors.SolveVecTo(step, mat.NewVecDense(n, gradient)) != nil {
			break // cannot happen: the prior keeps the Hessian positive definite
		}
		// A full step can overshoot while the weights are still far off.
		longest := mat.Norm(step, math.Inf(1))
		floats.AddScaled(weights, -1/max(1, longest), step.RawVector().Data)
		if longest < 1e-4 {
			break
		}
	}
	return weights
}
