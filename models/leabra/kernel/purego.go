//go:build purego || !amd64

package kernel

func fastest() loops { return plain }
