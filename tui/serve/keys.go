package serve

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// Keys holds the public keys that may connect, by their fingerprints.
type Keys map[string]Key

// Key is what a line of authorized_keys says of its key.
type Key struct {
	Name       string    // the comment
	NoTerminal bool      // so it can take runs home, and cannot open the app
	Expires    time.Time // or zero
}

// ParseKeys reads OpenSSH's authorized_keys format. It refuses whatever it would not honour.
func ParseKeys(file sim.File) (Keys, error) {
	content, err := text.Decode(file.Bytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	keys := Keys{}
	for n, line := range strings.Split(text.Typed(string(content)), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if err := keys.add(line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file.Name, n+1, err)
		}
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("%s holds no keys: add a line for each student", file.Name)
	}
	return keys, nil
}

func (keys Keys) add(line string) error {
	public, comment, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		return errors.New("this is not a public key: each line is like the one in a student's id_ed25519.pub")
	}
	if _, isCertificate := public.(*gossh.Certificate); isCertificate {
		return errors.New("this is a certificate, which sshd would not admit either: list the student's plain key, with any expiry-time")
	}
	key := Key{Name: comment}
	for _, option := range options {
		if err := key.take(option); err != nil {
			return err
		}
	}
	// As in sshd, the first line that admits a key decides.
	fingerprint := gossh.FingerprintSHA256(public)
	if earlier, listed := keys[fingerprint]; !listed || earlier.hasExpired() {
		keys[fingerprint] = key
	}
	return nil
}

// neverOffered are what the server does for nobody, so an option may allow or forbid them alike.
var neverOffered = []string{"agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc"}

func (k *Key) take(option string) error {
	name, value, _ := strings.Cut(option, "=")
	switch name = strings.ToLower(name); {
	case name == "restrict", name == "no-pty":
		k.NoTerminal = true
	case name == "pty":
		k.NoTerminal = false
	case name == "expiry-time":
		return k.expireAt(strings.Trim(value, `"`))
	case !slices.Contains(neverOffered, strings.TrimPrefix(name, "no-")):
		return fmt.Errorf("the option %s is not supported: remove it, or the line", text.Plain(option))
	}
	return nil
}

// expireAt reads YYYYMMDD[HHMM[SS]], in the server's time zone unless Z follows. Of several, the earliest holds.
func (k *Key) expireAt(value string) error {
	zone := time.Local
	digits, isUTC := strings.CutSuffix(strings.ToUpper(value), "Z")
	if isUTC {
		zone = time.UTC
	}
	for _, layout := range []string{"20060102", "200601021504", "20060102150405"} {
		at, err := time.ParseInLocation(layout, digits, zone)
		if err != nil {
			continue
		}
		if k.Expires.IsZero() || at.Before(k.Expires) {
			k.Expires = at
		}
		return nil
	}
	return fmt.Errorf("cannot read the expiry-time %q: write it as 20270630 or 202706301700, with Z after it for UTC", value)
}

func (k Key) hasExpired() bool { return !k.Expires.IsZero() && time.Now().After(k.Expires) }
