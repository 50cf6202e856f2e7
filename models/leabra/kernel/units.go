package kernel

// Units is a layer's rows, as the loops see them. All have one length, which is whole vectors.
type Units struct {
	Live                          []float32 // 1 for a unit, and 0 for a lesioned one and for padding
	Raw, Drive, Ge                []float32 // excitation
	BiasInput, Hold, Gi, RawI, Gs []float32 // inhibition; Hold is kWTA's t
	Fatigue, Gate, Ga             []float32 // accommodation
	Noise, Current, Vm            []float32
	Y, Spike, Rate                []float32
	SuperShort, Short, Medium     []float32 // running averages of Y
	Sent, Delta                   []float32
	Changed                       []int32
	Scratch                       []float32 // as long as two rows
}

// Fill sets a row of any length to x.
func Fill(row []float32, x float32) {
	if len(row) < Lanes {
		fillGo(row, x)
		return
	}
	fill(row, x)
}

func fillGo(row []float32, x float32) {
	for j := range row {
		row[j] = x
	}
}

// Widen lowers low and raises high to hold each of any number of values.
func Widen(low, high, values []float32) {
	n := len(values)
	if n < Lanes {
		widenGo(low, high, values)
		return
	}
	widen(low[:n], high[:n], values)
}

func widenGo(low, high, values []float32) {
	for j, x := range values {
		low[j], high[j] = smaller(x, low[j]), larger(x, high[j])
	}
}

// Sums adds each of two rows up in order. That takes no longer than for one, since each addition waits for the last.
func Sums(a, b []float32) (sumA, sumB float32) {
	b = b[:len(a)]
	j := 0
	for ; j+Lanes <= len(a); j += Lanes {
		x, y := (*[Lanes]float32)(a[j:j+Lanes]), (*[Lanes]float32)(b[j:j+Lanes])
		sumA = sumA + x[0] + x[1] + x[2] + x[3] + x[4] + x[5] + x[6] + x[7]
		sumB = sumB + y[0] + y[1] + y[2] + y[3] + y[4] + y[5] + y[6] + y[7]
	}
	for ; j < len(a); j++ {
		sumA += a[j]
		sumB += b[j]
	}
	return sumA, sumB
}

// laneTable has a row of lane numbers for each set of lanes. A set is a byte, with the first lane lowest.
type laneTable [1 << Lanes][Lanes]int32

// A set's row in packing lists its lanes. In unpacking it has each lane's place in that list, or -1.
var packing, unpacking = laneTables()

func laneTables() (packing, unpacking *laneTable) {
	packing, unpacking = new(laneTable), new(laneTable)
	for set := range packing {
		var count int32
		for lane := range int32(Lanes) {
			unpacking[set][lane] = -1
			if set>>lane&1 == 1 {
				packing[set][count] = lane
				unpacking[set][lane] = count
				count++
			}
		}
	}
	return packing, unpacking
}
