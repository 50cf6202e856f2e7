//go:build !unix

package cli

func underJobControl() bool { return false }
