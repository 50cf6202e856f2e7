package vector

import (
	"fmt"
	"regexp"
	"slices"
)

// class is a kind of register.
type class int

const (
	general class = iota
	vectors
	masks
)

// register is one of an endless supply, until allocate gives it a name.
type register struct {
	id       int
	class    class
	name     string
	variable bool // it may be written again
	brief    bool // it carries a spilled value through one instruction
}

// address is base + index·scale + offset.
type address struct {
	base, index   *register
	scale, offset int
	anchor        string // in place of base, a reserved register: "FP"
	symbol        string // the argument or table that it lies in
	constant      bool   // nothing writes it while the kernel runs
}

func (a address) plus(bytes int) address {
	a.offset += bytes
	return a
}

// operand is a *register or an address.
type operand interface {
	registers() []*register
	replaced(swap func(*register) *register) operand
	String() string
}

func (r *register) registers() []*register                          { return []*register{r} }
func (r *register) replaced(swap func(*register) *register) operand { return swap(r) }
func (r *register) String() string                                  { return r.name }

func (a address) registers() []*register {
	return slices.DeleteFunc([]*register{a.base, a.index}, func(r *register) bool { return r == nil })
}

func (a address) replaced(swap func(*register) *register) operand {
	if a.base != nil {
		a.base = swap(a.base)
	}
	if a.index != nil {
		a.index = swap(a.index)
	}
	return a
}

func (a address) String() string {
	switch {
	case a.symbol != "":
		return fmt.Sprintf("%s+%d(%s)", a.symbol, a.offset, a.anchor)
	case a.anchor != "":
		return fmt.Sprintf("%d(%s)", a.offset, a.anchor)
	case a.index != nil:
		return fmt.Sprintf("%d(%s)(%s*%d)", a.offset, a.base, a.index, a.scale)
	}
	return fmt.Sprintf("%d(%s)", a.offset, a.base)
}

// role is what an instruction does with an operand. A template names it in braces: "VADDPS Y{fold}, Y{in}, Y{out}".
// The letter before the braces goes before a register's name.
type role string

const (
	reads     role = "in"
	writes    role = "out"
	changes   role = "both"
	mayBeLoad role = "fold" // it is read, and memory would do as well
)

var placeholder = regexp.MustCompile(`([A-Za-z]?)\{(in|out|both|fold)\}`)

// effect is what the passes must know of an instruction, beyond its operands.
type effect int

const (
	computes effect = iota
	copies          // its first operand to its second
	loads           // the whole of its second operand from its first
	stores
	marks    // the place of its label
	jumps    // to its label
	branches // to its label, or goes on
	returns
)

type instruction struct {
	template string
	operands []operand
	roles    []role
	effect   effect
	label    string
	depth    int // how many loops it lies in
}

func newInstruction(effect effect, template string, operands ...operand) *instruction {
	in := &instruction{template: template, operands: operands, effect: effect, depth: current.depth}
	for _, match := range placeholder.FindAllStringSubmatch(template, -1) {
		in.roles = append(in.roles, role(match[2]))
	}
	if len(in.roles) != len(operands) {
		panic(fmt.Sprintf("%s has %d operands", template, len(operands)))
	}
	return in
}

func (in *instruction) read() (registers []*register) {
	for i, o := range in.operands {
		if in.roles[i] != writes {
			registers = append(registers, o.registers()...)
		}
	}
	return registers
}

func (in *instruction) written() (registers []*register) {
	for i, o := range in.operands {
		if in.roles[i] == writes || in.roles[i] == changes {
			registers = append(registers, o.registers()...)
		}
	}
	return registers
}

func (in *instruction) replace(swap func(*register) *register) {
	for i, o := range in.operands {
		in.operands[i] = o.replaced(swap)
	}
}

// fold reads r's value straight from memory, if the instruction can.
func (in *instruction) fold(r *register, from address) bool {
	mentions := 0
	for _, o := range in.operands {
		if _, inMemory := o.(address); inMemory {
			return false
		}
		if o == operand(r) {
			mentions++
		}
	}
	slot := slices.Index(in.roles, mayBeLoad)
	if mentions != 1 || slot < 0 || in.operands[slot] != operand(r) {
		return false
	}
	in.operands[slot] = from
	return true
}

func (in *instruction) String() string {
	next := 0
	return placeholder.ReplaceAllStringFunc(in.template, func(match string) string {
		o := in.operands[next]
		next++
		if _, inMemory := o.(address); inMemory {
			return o.String()
		}
		return placeholder.FindStringSubmatch(match)[1] + o.String()
	})
}
