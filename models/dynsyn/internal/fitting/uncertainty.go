package fitting

import (
	"math"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// level is the share of experiments in which an interval should hold the true value.
const level = 0.95

var normalReach = distuv.UnitNormal.Quantile((1 + level) / 2)

// studentQuantile returns the t that is passed, either way, with a chance of 1 − sure.
func studentQuantile(sure, freedom float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile((1 + sure) / 2)
}

// curvature is a fit linearised at a point, over its free parameters.
type curvature struct {
	sse, freedom float64
	// whitener is W, with W·Wᵀ = (JᵀJ)⁻¹. It has no column for a direction in which the output does not change,
	// and is nil if there is no other.
	whitener   *mat.Dense
	slope      *mat.VecDense // Jᵀe
	confounded []bool        // the other parameters can make up for any change in this one
}

func NewCurvature(f Form, p []float64, held Holds) curvature {
	const flat, involved = 1e-13, 1e-4
	r, n := f.fitted(), len(p)
	grad := make([]float64, n)
	hess := make([]float64, n*n)
	c := curvature{sse: r.SSE(f.Linearize(p, grad, hess)), freedom: float64(r.Scored - held.FreeCount()), confounded: make([]bool, n)}
	c.slope = mat.NewVecDense(n, grad)
	c.slope.ScaleVec(float64(r.Scored), c.slope)

	// With a unit diagonal, the condition does not depend on the data's units.
	unit := make([]float64, n)
	for k := range unit {
		if held.free(k) && hess[k*n+k] > 0 {
			unit[k] = 1 / math.Sqrt(hess[k*n+k])
		}
	}
	scaled := mat.NewSymDense(n, nil)
	for i := range n {
		for k := i; k < n; k++ {
			scaled.SetSym(i, k, hess[i*n+k]*unit[i]*unit[k])
		}
	}
	values, vectors := eigen(scaled)
	var columns []float64
	for j, value := range values {
		for k := range n {
			if value > flat {
				columns = append(columns, vectors.At(k, j)*unit[k]/math.Sqrt(value*float64(r.Scored)))
			} else if held.free(k) && !(math.Abs(vectors.At(k, j)) < involved) {
				c.confounded[k] = true
			}
		}
	}
	if columns != nil {
		c.whitener = mat.DenseCopyOf(mat.NewDense(len(columns)/n, n, columns).T())
	}
	return c
}

// eigen returns a symmetric matrix's eigenvalues and vectors. If it is not finite, every value is 0.
func eigen(a *mat.SymDense) ([]float64, *mat.Dense) {
	n := a.SymmetricDim()
	vectors := mat.NewDense(n, n, nil)
	var e mat.EigenSym
	if !(mat.Norm(a, 1) < math.Inf(1)) || !e.Factorize(a, true) {
		vectors.Apply(func(int, int, float64) float64 { return 1 }, vectors)
		return make([]float64, n), vectors
	}
	e.VectorsTo(vectors)
	return e.Values(nil), vectors
}

func (c curvature) variance() float64 { return c.sse / c.freedom }

func (c curvature) whiten(v mat.Vector) *mat.VecDense {
	var white mat.VecDense
	white.MulVec(c.whitener.T(), v)
	return &white
}

// remainingStep returns the Gauss-Newton step to the minimum, and the SSE that it would gain.
func (c curvature) remainingStep() (step []float64, gain float64) {
	step = make([]float64, len(c.confounded))
	if c.whitener == nil {
		return step, 0
	}
	white := c.whiten(c.slope)
	mat.NewVecDense(len(step), step).MulVec(c.whitener, white)
	return step, mat.Dot(white, white)
}

// Margin is the uncertainty of one value.
type Margin struct {
	Err   float64 // the standard error
	bare  float64 // the same before it is widened for few groups
	Reach float64 // half the width of the 95% interval
}

// uncertainty gives the margin of any smooth function of the parameters.
type uncertainty struct {
	curvature
	Grouping Grouping
	Groups   []influence // none if the noise is taken as independent
	yielding *mat.Dense  // how far the minimum gives way to noise
	coarser  *uncertainty
}

// influence is what one group of samples adds to a fit, in whitened coordinates.
type influence struct {
	leverage *mat.Dense    // its share of JᵀJ
	inflate  *mat.Dense    // (I − leverage)^−½, which undoes the fit's pull towards the group
	score    *mat.VecDense // its share of Jᵀe
}

func NewUncertainty(f Form, p []float64, c curvature, g Grouping) uncertainty {
	u := uncertainty{curvature: c, Grouping: g}
	if g.Method == IndependentErrors || c.whitener == nil {
		return u
	}
	if g.coarser != nil {
		coarser := NewUncertainty(f, p, c, *g.coarser)
		u.coarser = &coarser
	}
	u.yielding = c.yielding(f, p)
	r, n := f.fitted(), len(p)
	grams := make([]float64, g.count*n*n)
	scores := make([]float64, g.count*n)
	f.respond(p, func(i int, y float64, slopes []float64) {
		if !r.Scores(i) {
			return
		}
		group := int(g.of[i])
		addOuter(grams[group*n*n:], r.WeightAt(i), slopes)
		for k, slope := range slopes {
			scores[group*n+k] += r.WeightAt(i) * (y - r.D[i]) * slope
		}
	})
	for group := range g.count {
		var leverage mat.Dense
		leverage.Product(c.whitener.T(), mat.NewDense(n, n, grams[group*n*n:][:n*n]), c.whitener)
		u.Groups = append(u.Groups, influence{&leverage, inflation(&leverage), c.whiten(mat.NewVecDense(n, scores[group*n:][:n]))})
	}
	return u
}

// inflation returns (I − leverage)^−½, or 0 in a direction that the group alone decides.
func inflation(leverage *mat.Dense) *mat.Dense {
	return mapEigenvalues(leverage, func(v float64) float64 {
		if v > 1-1e-9 {
			return 0
		}
		return 1 / math.Sqrt(1-v)
	})
}

// yielding returns the inverse of the error's true Hessian, in whitened coordinates. Where a form misses the mean
// response, the minimum gives way to noise more or less than JᵀJ says. That is believed up to a factor of two.
func (c curvature) yielding(f Form, p []float64) *mat.Dense {
	n, scored := len(p), float64(f.fitted().Scored)
	sizes := f.Sizes(p)
	hessian := mat.NewDense(n, n, nil)
	fd.Jacobian(hessian, func(grad, shift []float64) {
		moved := floats.MulTo(make([]float64, n), shift, sizes)
		floats.Add(moved, p)
		f.Evaluate(moved, grad)
	}, make([]float64, n), &fd.JacobianSettings{Formula: fd.Central})
	hessian.Apply(func(_, k int, v float64) float64 { return scored * v / sizes[k] }, hessian)
	var white mat.Dense
	white.Product(c.whitener.T(), hessian, c.whitener)
	return mapEigenvalues(&white, func(v float64) float64 { return 1 / min(max(v, 0.5), 2) })
}

// mapEigenvalues applies a function to a symmetric matrix.
func mapEigenvalues(a *mat.Dense, f func(float64) float64) *mat.Dense {
	n, _ := a.Dims()
	values, vectors := eigen(mat.NewSymDense(n, a.RawMatrix().Data))
	for i, v := range values {
		values[i] = f(v)
	}
	var mapped mat.Dense
	mapped.Product(vectors, mat.NewDiagDense(n, values), vectors.T())
	return &mapped
}

// leverageOf returns the variance of a value for each unit of variance in independent noise.
func (u uncertainty) leverageOf(slopes []float64) float64 {
	if u.whitener == nil {
		return 0
	}
	white := u.whiten(mat.NewVecDense(len(slopes), slopes))
	return mat.Dot(white, white)
}

// MarginOf takes a value's slope by each parameter. With groups it is the bias-reduced sandwich estimate of Bell and
// McCaffrey, widened by their degrees of freedom so that 1.96 errors make the 95% interval, however few the groups.
func (u uncertainty) MarginOf(slopes []float64) Margin {
	plain := u.leverageOf(slopes)
	if u.Groups == nil || plain == 0 {
		err := math.Sqrt(u.variance() * plain)
		return Margin{err, err, err * studentQuantile(level, u.freedom)}
	}
	contrast := u.whiten(mat.NewVecDense(len(slopes), slopes))
	contrast.MulVec(u.yielding, mat.VecDenseCopyOf(contrast))
	var variance, fourth, trace, squares float64
	var inflated, pulled mat.VecDense
	overlap := mat.NewSymDense(contrast.Len(), nil)
	for _, g := range u.Groups {
		inflated.MulVec(g.inflate, contrast)
		pulled.MulVec(g.leverage, &inflated)
		shift := mat.Dot(&inflated, g.score)
		own := mat.Dot(&inflated, &pulled)
		shared := mat.Dot(&pulled, &pulled)
		variance += shift * shift
		fourth += shift * shift * shift * shift
		trace += own - shared
		squares += own * (own - 2*shared)
		overlap.SymRankOne(overlap, 1, &pulled)
	}
	// The degrees of freedom are those of even noise, or fewer if a few groups make up most of the variance.
	// For G normal shifts of one size, (Σs²)²/Σs⁴ is about (G + 2)/3.
	freedom := min(trace*trace/(squares+math.Pow(mat.Norm(overlap, 2), 2)), 3*variance*variance/fourth-2)
	// What one group alone decides leaves no trace in the residuals, so that part is taken as independent noise.
	variance += u.variance() * max(mat.Dot(contrast, contrast)-trace, 0)
	if !(freedom > 1) {
		freedom = 1
	}
	reach := math.Sqrt(variance) * studentQuantile(level, freedom)
	if u.coarser != nil {
		reach = max(reach, u.coarser.MarginOf(slopes).Reach)
	}
	return Margin{reach / normalReach, math.Sqrt(variance), reach}
}
