package optim

import "math"

// These are not LAPACK's, whose order of sums, and so whose last bits, depend on the processor. Here and throughout
// the package, float64() forbids a fused multiply-add.

// factorize overwrites the upper triangle of a, of n rows, with U such that UᵀU = a. It fails unless a is positive definite.
func factorize(a []float64, n int) bool {
	for j := range n {
		var squares float64
		for i := range j {
			squares += float64(a[i*n+j] * a[i*n+j])
		}
		pivot := a[j*n+j] - squares
		if !(pivot > 0) {
			return false
		}
		a[j*n+j] = math.Sqrt(pivot)
		row := a[j*n+j+1 : (j+1)*n]
		eliminate(row, a[j:], n, j)
		scale := 1 / a[j*n+j]
		for k := range row {
			row[k] *= scale
		}
	}
	return true
}

// eliminate subtracts from row the rest of each of some rows above, times its first element. It takes four in one sweep.
func eliminate(row, above []float64, stride, count int) {
	split := func(i int) (first float64, rest []float64) { return above[i*stride], above[i*stride+1:][:len(row)] }
	for i := 0; i+4 <= count; i += 4 {
		a, as := split(i)
		b, bs := split(i + 1)
		c, cs := split(i + 2)
		d, ds := split(i + 3)
		for k := range row {
			row[k] -= float64(a*as[k]) + float64(b*bs[k]) + (float64(c*cs[k]) + float64(d*ds[k]))
		}
	}
	for i := count &^ 3; i < count; i++ {
		a, as := split(i)
		for k := range row {
			row[k] -= float64(a * as[k])
		}
	}
}

// substitute overwrites x with the solution y of UᵀU·y = x.
func substitute(u, x []float64) {
	n := len(x)
	for i := range n {
		x[i] /= u[i*n+i]
		for k := i + 1; k < n; k++ {
			x[k] -= float64(u[i*n+k] * x[i])
		}
	}
	for i := n - 1; i >= 0; i-- {
		x[i] = (x[i] - dot(x[i+1:], u[i*n+i+1:])) / u[i*n+i]
	}
}

func dot(a, b []float64) (sum float64) {
	for k, v := range a {
		sum += float64(v * b[k])
	}
	return sum
}
