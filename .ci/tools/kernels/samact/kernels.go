// Package samact describes the kernels of its model.
package samact

import "github.com/synaptick/synaptick/tools/vector"

var Kernels []vector.Kernel
