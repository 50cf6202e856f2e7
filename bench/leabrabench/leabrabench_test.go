package leabrabench

import "testing"

func TestEmerAgreesOnExportedWeights(t *testing.T) {
	if gap, err := chains[0].disagreement(); err != nil || !(gap <= tolerance) {
		t.Fatalf("the activations differ by %g: %v", gap, err)
	}
}
