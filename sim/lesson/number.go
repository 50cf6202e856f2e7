package lesson

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/synaptick/synaptick/internal/text"
)

var thousands = text.Pattern(`^[-+]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$`)

// readings returns the numbers that a reply may mean: 25% is 0.25 or 25, and 1,438 is 1438 or 1.438.
// It takes no names, or a student could answer with the question's own expression.
func readings(reply string) (numbers []float64) {
	reply = strings.NewReplacer("−", "-", "**", "^", "⁄", "/").Replace(norm.NFKC.String(reply))
	reply, percent := strings.CutSuffix(reply, "%")
	if thousands().MatchString(reply) {
		numbers = append(numbers, arithmetic(strings.NewReplacer(",", "", " ", "").Replace(reply)))
	}
	numbers = append(numbers, arithmetic(strings.Replace(reply, ",", ".", 1)))
	if percent {
		for _, v := range numbers {
			numbers = append(numbers, v/100)
		}
	}
	return slices.DeleteFunc(numbers, func(v float64) bool { return !isFinite(v) })
}

// Number returns what an answer most likely means as a number, so that 25%, 1/4 and 0.25 can be counted together.
func Number(answer string) (value float64, isNumber bool) {
	numbers := readings(strings.TrimSuffix(answer, "%"))
	if len(numbers) == 0 {
		return 0, false
	}
	if strings.HasSuffix(answer, "%") {
		return numbers[0] / 100, true
	}
	return numbers[0], true
}

// arithmetic reads a number, a fraction or a power, and gives NaN for anything else.
func arithmetic(source string) float64 {
	if above, below, found := strings.Cut(source, "/"); found && !strings.Contains(below, "/") {
		return arithmetic(above) / arithmetic(below)
	}
	source = strings.TrimSpace(source)
	if base, power, found := strings.Cut(source, "^"); found {
		base, negative := strings.CutPrefix(base, "-")
		v := math.Pow(arithmetic(base), arithmetic(power))
		if negative {
			return -v
		}
		return v
	}
	v, err := strconv.ParseFloat(source, 64)
	if err != nil {
		return math.NaN()
	}
	return v
}

func isFinite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
