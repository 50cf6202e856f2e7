// Package mutation plants random bugs in two Verilog cores, and records what hw compare makes of each.
// Tests and the benchmarks use it, and the program does not.
package mutation

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Mutant is a source with one operator, index or constant changed.
type Mutant struct {
	source   string
	from, to int
	with     string
}

// Source returns the changed text.
func (m Mutant) Source() string { return m.source[:m.from] + m.with + m.source[m.to:] }

// String returns the changed line, with the change as «old→new».
func (m Mutant) String() string {
	before := m.source[strings.LastIndex(m.source[:m.from], "\n")+1 : m.from]
	after, _, _ := strings.Cut(m.source[m.to:], "\n")
	after, _, _ = strings.Cut(after, "//")
	line := 1 + strings.Count(m.source[:m.from], "\n")
	return fmt.Sprintf("%d: %s", line, strings.TrimSpace(before+"«"+m.source[m.from:m.to]+"→"+m.with+"»"+after))
}

var (
	// inert is text whose mutants would be dead, would not compile, or would loop for ever without a clock.
	inert = regexp.MustCompile(`(?m)//.*|/\*.*|^\s*(module|input|output|parameter|genvar|integer|` + "`" + `).*|` +
		`FAULT=="\w+"( && [^?\n]*)? \? [^:\n]*:|"[^"]*"|\w+ = \w+ ?\+ ?1\)|\[[\w*()+-]+:[\w*()+-]+\]|\d+'\w+|\+:`)
	token = regexp.MustCompile(`>>>|<<<|>>|<<|>=|<=|==|!=|&&|\|\||[-+<>^!&|]|\b\d+\b|\b[ij][123]?\b|\bc[ij]\b`)
	index = regexp.MustCompile(`\[([^\[\]:]+)\]`)

	substitutes = map[string][]string{
		"+": {"-"}, "-": {"+"}, ">>>": {">>", "<<<"}, "<<<": {">>>"}, ">>": {"<<"}, "<<": {">>"},
		">=": {">", "<"}, "<=": {"<", ">"}, ">": {">=", "<"}, "<": {"<=", ">"}, "==": {"!="}, "!=": {"=="},
		"&&": {"||"}, "||": {"&&"}, "&": {"|"}, "|": {"&"}, "^": {"|", "&"}, "!": {""},
		"i": {"j"}, "j": {"i"}, "ci": {"cj"}, "cj": {"ci"}, "i1": {"ci", "j1"}, "j1": {"cj", "j2"}, "j2": {"j1", "j3"}, "j3": {"j2"},
	}
)

// Mutants returns every mutant of a Verilog source, in an order that a seed decides.
func Mutants(source string, seed uint64) (all []Mutant) {
	live := inert.ReplaceAllStringFunc(source, func(text string) string { return strings.Repeat(" ", len(text)) })
	if end := strings.Index(source, "// Simulators leave"); end >= 0 { // the wires that follow only show the registers
		live = live[:end]
	}
	add := func(at []int, others ...string) {
		for _, with := range others {
			all = append(all, Mutant{source, at[0], at[1], with})
		}
	}
	for _, at := range token.FindAllStringIndex(live, -1) {
		word := source[at[0]:at[1]]
		if n, err := strconv.Atoi(word); err == nil {
			add(at, slices.DeleteFunc([]string{strconv.Itoa(n + 1), strconv.Itoa(n - 1)}, func(s string) bool { return s == "-1" })...)
		} else {
			add(at, substitutes[word]...)
		}
	}
	for _, at := range index.FindAllStringSubmatchIndex(live, -1) {
		if old := source[at[2]:at[3]]; !strings.Contains(old, ":") {
			add(at[2:], "("+old+")+1", "("+old+")^1")
		}
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(all), func(a, b int) { all[a], all[b] = all[b], all[a] })
	return all
}
