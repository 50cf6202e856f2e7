package vector

import (
	"debug/elf"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// gnuInstruction matches a line that Go's assembler would not know.
var gnuInstruction = regexp.MustCompile(`(?m)^\t([a-z]\w*) (.*)$`)

// inGNUOrder puts an instruction's result first.
func inGNUOrder(line string) string {
	match := gnuInstruction.FindStringSubmatch(line)
	operands := strings.Split(match[2], ", ")
	slices.Reverse(operands)
	return match[1] + " " + strings.Join(operands, ", ")
}

// encodeForeign replaces each GNU instruction in some arm64 assembly by the word that the GNU assembler makes of it.
func encodeForeign(assembly string) (string, error) {
	var source strings.Builder
	for _, line := range gnuInstruction.FindAllString(assembly, -1) {
		fmt.Fprintln(&source, inGNUOrder(line))
	}
	words, err := assemble(source.String())
	if err != nil {
		return "", err
	}
	return gnuInstruction.ReplaceAllStringFunc(assembly, func(line string) string {
		word := binary.LittleEndian.Uint32(words)
		words = words[4:]
		return fmt.Sprintf("\tWORD $0x%08x // %s", word, inGNUOrder(line))
	}), nil
}

func assemble(source string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "vector")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "neon.o")
	assembler := exec.Command("aarch64-linux-gnu-as", "-o", path)
	assembler.Stdin = strings.NewReader(source)
	if said, err := assembler.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("the assembler of Debian's binutils-aarch64-linux-gnu: %w\n%s", err, said)
	}
	object, err := elf.Open(path)
	if err != nil {
		return nil, err
	}
	defer object.Close()
	return object.Section(".text").Data()
}
