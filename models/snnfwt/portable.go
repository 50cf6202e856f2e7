package snnfwt

import "math"

// This package gives the same bits on every machine. The compiler may fuse a product with a sum unless the product
// is converted, hence each float32(a*b) and float64(a*b). The last bit of math.Exp and math.Log depends on the
// processor, hence these two series.

// decay returns exp(-x) for x from 0 to 1.
func decay(x float64) float64 {
	sum, term := 1.0, 1.0
	for k := 1.0; k <= 20; k++ {
		term = term * x / k
		sum += term
	}
	return 1 / sum
}

// atanhTerms are the series' coefficients, the highest first.
var atanhTerms = [...]float64{
	1.0 / 33, 1.0 / 31, 1.0 / 29, 1.0 / 27, 1.0 / 25, 1.0 / 23, 1.0 / 21, 1.0 / 19, 1.0 / 17,
	1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1,
}

// ln returns the natural logarithm of a positive x = m·2^e, as e·ln 2 + 2·atanh((m-1)/(m+1)).
func ln(x float64) float64 {
	m, e := math.Frexp(x)
	z := (m - 1) / (m + 1)
	sum := 0.0
	for _, term := range &atanhTerms {
		sum = float64(sum*z*z) + term
	}
	return float64(float64(e)*math.Ln2) + float64(2*z*sum)
}

// scramble is the 32-bit finaliser of MurmurHash3.
func scramble(z uint32) uint32 {
	z = (z ^ z>>16) * 0x85ebca6b
	z = (z ^ z>>13) * 0xc2b2ae35
	return z ^ z>>16
}

// jitterSpread is the standard deviation of jitter.
var jitterSpread = math.Sqrt(4 * (256*256 - 1) / 12.0)

// jitter returns the centred sum of four random bytes, which is close to normal and needs only integer arithmetic.
func jitter(key uint32) float32 {
	z := scramble(key)
	return float32(int32(z&0xff+z>>8&0xff+z>>16&0xff+z>>24) - 510)
}
