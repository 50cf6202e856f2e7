package serve

import (
	"crypto/ed25519"
	"crypto/rand"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"github.com/synaptick/synaptick/sim"
)

func parseKeys(content string) (Keys, error) {
	return ParseKeys(sim.File{Name: "keys", Bytes: []byte(content)})
}

func TestAKeysOptionsAreHonoured(t *testing.T) {
	t.Parallel()
	hasTerminal := map[string]bool{
		"restrict ": false, "NO-PTY ": false, "pty,restrict ": false, "restrict,pty ": true,
		"no-port-forwarding,X11-forwarding ": true, `expiry-time="29990101" `: true,
	}
	auths, file := map[string]gossh.AuthMethod{}, ""
	for options := range hasTerminal {
		auth, line := newKey(t, "")
		auths[options] = auth
		file += options + line + line // the first line decides
	}
	expired, line := newKey(t, "")
	keys, err := parseKeys(file + `expiry-time="202001011200Z" ` + line)
	if err != nil {
		t.Fatal(err)
	}
	c := openClass(t, func(config *Config) { config.Keys = keys })
	for options, auth := range auths {
		client, err := c.dial("ann", auth)
		if err != nil {
			t.Fatal(options, err)
		}
		defer client.Close()
		session := c.session(client)
		if err := session.RequestPty("xterm", 24, 80, nil); (err == nil) != hasTerminal[options] {
			t.Errorf("with %s, a terminal gave %v", options, err)
		}
		if list, err := session.Output("list"); err != nil || !strings.Contains(string(list), "samact/xor") {
			t.Errorf("with %s, list gave %v", options, err)
		}
	}
	if told := c.toldAtTheDoor("ann", expired); !strings.Contains(told, "has expired") {
		t.Errorf("an expired key was told %q", told)
	}
}

func TestWhatWouldNotBeHonouredIsRefused(t *testing.T) {
	t.Parallel()
	_, private, _ := ed25519.GenerateKey(nil)
	signer, _ := gossh.NewSignerFromKey(private)
	certificate := &gossh.Certificate{Key: signer.PublicKey(), CertType: gossh.UserCert, ValidBefore: 1}
	if err := certificate.SignCert(rand.Reader, signer); err != nil {
		t.Fatal(err)
	}
	line := string(gossh.MarshalAuthorizedKey(signer.PublicKey()))
	for content, want := range map[string]string{
		string(gossh.MarshalAuthorizedKey(certificate)): "keys:1: this is a certificate",
		"cert-authority " + line:                        "the option cert-authority",
		"no-such-thing " + line:                         "the option no-such-thing",
		`command="ls" ` + line:                          "the option command",
		`expiry-time="soon" ` + line:                    "cannot read the expiry-time",
	} {
		if _, err := parseKeys(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v", content, err)
		}
	}
	keys, _ := parseKeys(line)
	certified, _ := gossh.NewCertSigner(certificate, signer)
	openClass(t, func(config *Config) { config.Keys = keys }).refuses("ann", gossh.PublicKeys(certified))
}

func FuzzParseKeys(f *testing.F) {
	const key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB"
	for _, seed := range []string{
		key + " Ann Lee", "\ufeff# keys\r\nrestrict,pty " + key, `expiry-time="20270630Z" ` + key, `from="a,b" ` + key,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		keys, err := ParseKeys(sim.File{Name: "keys", Bytes: content})
		if (err == nil) == (len(keys) == 0) { // without keys, the passcode would open the class
			t.Fatalf("%d keys, with %v", len(keys), err)
		}
		if err != nil && strings.ContainsAny(err.Error(), "\x1b\n") {
			t.Fatalf("%q is not plain", err)
		}
	})
}
