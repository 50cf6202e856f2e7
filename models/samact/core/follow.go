package core

// gauge keeps the lowest and the highest value in each lane of some whole columns.
type gauge struct{ values, low, high []int32 }

// widenGo takes in the values as they are now.
func widenGo(kept *gauge) {
	for j, v := range kept.values {
		kept.low[j] = min(kept.low[j], v)
		kept.high[j] = max(kept.high[j], v)
	}
}
