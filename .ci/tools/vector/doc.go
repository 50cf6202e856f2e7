// Package vector turns one description of a kernel into AVX2, AVX-512 and NEON assembly.
//
// A kernel called scale is defined by the plain function scaleGo in a model's package, which also gives its
// signature. Generate writes scale, which calls the form that internal/simd has chosen. A description is Go code that
// runs in the generator, so its own loops and conditions unroll and specialise, while If, While and For reach the
// assembly:
//
//	func scale() {
//		row := Param("row").Elements()
//		gain := Param("gain").Splat()
//		EachVector(F32, Param("row").Len(), func(i Int) {
//			row.At(i).Store(gain.Mul(row.At(i).Load()))
//		})
//	}
//
// A vector has 32 bytes: one AVX2 register, or two of NEON's. Under AVX-512 it has 64, except within Narrow.
// Every operation gives the same bits on all three, NaNs' signs and payloads aside. Nothing checks a bound.
//
// Values never change, except for variables, which Var makes. Registers are allocated and spilled for you, and dead
// code is dropped. Nothing is moved out of a loop or shared, so a value is worked out where it is written. On x86, a
// load that is used once, as an operation's last argument, becomes part of that instruction.
//
// Generating NEON needs aarch64-linux-gnu-as, from Debian's binutils-aarch64-linux-gnu: Go's assembler lacks most
// of its instructions.
package vector
