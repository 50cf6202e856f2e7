package text

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for name, raw := range map[string]string{
		"UTF-8":     "η=8",
		"UTF-8 BOM": "\xef\xbb\xbfη=8",
		"UTF-16LE":  "\xff\xfe\xb7\x03=\x008\x00",
		"UTF-16BE":  "\xfe\xff\x03\xb7\x00=\x008",
	} {
		if got, err := Decode([]byte(raw)); err != nil || string(got) != "η=8" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestPlain(t *testing.T) {
	for in, want := range map[string]string{
		"größe θ 日本":     "größe θ 日本",
		"a\tb\nc":        "a b c",
		"\x1b[2Jx\a":     "\ufffd[2Jx\ufffd",
		"\u009b1m\x9b":   "\ufffd1m\ufffd",
		"a\u202eb\u2066": "a\ufffdb\ufffd",
	} {
		if got := Plain(in); got != want {
			t.Errorf("Plain(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestUnknown(t *testing.T) {
	few := []string{"theta", "eta", "gamma", "decay_period"}
	many := strings.Fields("a b c d e f g h i j k l m")
	for _, c := range []struct {
		word  string
		known []string
		want  string
	}{
		{"etta", few, `unknown name "etta"; did you mean eta?`},
		{"heta", few, `unknown name "heta"; did you mean theta or eta?`},
		{"GAMA", few, `unknown name "GAMA"; did you mean gamma?`},
		{"period", few, `unknown name "period"; did you mean decay_period?`},
		{"zzz", few, `unknown name "zzz"; choose theta, eta, gamma or decay_period`},
		{"z", many, `unknown name "z"`},
		{"\x1b", []string{"\x1bc"}, "unknown name \"\\x1b\"; did you mean \ufffdc?"},
	} {
		if got := Unknown("name", c.word, c.known).Error(); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}
