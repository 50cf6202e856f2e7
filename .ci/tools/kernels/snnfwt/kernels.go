// Package snnfwt describes the kernels of its model.
package snnfwt

import "github.com/synaptick/synaptick/tools/vector"

var Kernels []vector.Kernel
