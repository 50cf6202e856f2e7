package vector

import (
	"fmt"
	"go/format"
	"go/types"
	"strings"
)

// dispatch returns the Go file that declares an architecture's assembly, and chooses each kernel's form.
func (a architecture) dispatch(pkg *types.Package, kernels []typedKernel) ([]byte, error) {
	var out strings.Builder
	fmt.Fprintf(&out, "%s//go:build %s\n\npackage %s\n\n", header, a.constraint, pkg.Name())
	if a.targets != nil {
		fmt.Fprintln(&out, `import "github.com/synaptick/synaptick/internal/simd"`)
	}
	for _, k := range kernels {
		signature := strings.TrimPrefix(types.TypeString(k.signature, types.RelativeTo(pkg)), "func")
		fmt.Fprintf(&out, "\nfunc %s%s {\n%s\n}\n", k.Name, signature, a.choice(k))
		for _, t := range a.targets {
			if k.has(t) {
				fmt.Fprintf(&out, "\n//go:noescape\nfunc %s%s%s\n", k.Name, t.name, signature)
			}
		}
	}
	return format.Source([]byte(out.String()))
}

// choice returns the body of a kernel's dispatcher. A target that lacks the kernel shares the case before it.
func (a architecture) choice(k typedKernel) string {
	if a.targets == nil {
		return k.call("Go")
	}
	var cases, calls []string
	for _, t := range a.targets {
		if !k.has(t) {
			cases[len(cases)-1] += ", simd." + t.name
			continue
		}
		cases = append(cases, "simd."+t.name)
		calls = append(calls, k.call(t.name))
	}
	body := "switch simd.Active() {\n"
	for i := range cases {
		body += fmt.Sprintf("case %s:\n%s\n", cases[i], calls[i])
	}
	return body + "default:\n" + k.call("Go") + "\n}"
}

func (k typedKernel) call(form string) string {
	var names []string
	for v := range k.signature.Params().Variables() {
		names = append(names, v.Name())
	}
	call := fmt.Sprintf("%s%s(%s)", k.Name, form, strings.Join(names, ", "))
	if k.signature.Results().Len() > 0 {
		return "return " + call
	}
	return call
}
