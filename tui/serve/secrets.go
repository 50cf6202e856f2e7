package serve

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	gossh "golang.org/x/crypto/ssh"

	"github.com/synaptick/synaptick/internal/text"
)

// The files of the secrets, within their folder.
const (
	HostKeyFile     = "host_key"
	PasscodeFile    = "passcode"
	TeacherCodeFile = "teacher_code"
)

// Codes are groups of three digits, which every keyboard layout has.
const (
	passcodeGroups = 3
	privateGroups  = 4 // the teacher's code, and resume codes
	shortestCode   = 8 // characters, in one that a teacher wrote
)

// Secrets are what a server keeps from one start to the next.
type Secrets struct {
	Passcode, TeacherCode string
	HostKey               gossh.PublicKey
	hostKey               []byte
}

// LoadSecrets reads the secrets in a folder, and makes those that are missing. Only their owner can read the files.
func LoadSecrets(folder string) (s Secrets, err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return s, fmt.Errorf("cannot keep the server's key and codes: %w", err)
	}
	path := filepath.Join(folder, HostKeyFile)
	if s.hostKey, err = keep(path, newHostKey); err != nil {
		return s, err
	}
	signer, err := gossh.ParsePrivateKey(s.hostKey)
	if err != nil {
		return s, fmt.Errorf("%s is not a usable key (%w): delete it to get a new one", path, err)
	}
	s.HostKey = signer.PublicKey()
	if s.Passcode, err = keepCode(filepath.Join(folder, PasscodeFile), passcodeGroups); err != nil {
		return s, err
	}
	path = filepath.Join(folder, TeacherCodeFile)
	if s.TeacherCode, err = keepCode(path, privateGroups); err == nil && sameCode(s.Passcode, s.TeacherCode) {
		err = fmt.Errorf("%s holds the class's passcode, so any student could be the teacher: delete it to get a new one", path)
	}
	return s, err
}

// keep returns a file's content, which it makes first if there is no such file.
func keep(path string, create func() ([]byte, error)) ([]byte, error) {
	content, err := os.ReadFile(path)
	if !errors.Is(err, fs.ErrNotExist) {
		if info, _ := os.Stat(path); err == nil && info != nil && info.Mode().Perm()&0o077 != 0 {
			err = os.Chmod(path, 0o600) // an editor or a copy may have opened it up
		}
		return content, err
	}
	if content, err = create(); err != nil {
		return nil, err
	}
	return content, os.WriteFile(path, content, 0o600)
}

func newHostKey() ([]byte, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(key, "synaptick")
	if err != nil {
		return nil, err
	}
	return pem.EncodeToMemory(block), nil
}

func keepCode(path string, groups int) (string, error) {
	content, err := keep(path, func() ([]byte, error) { return []byte(newCode(groups) + "\n"), nil })
	if err == nil {
		content, err = text.Decode(content)
	}
	code := text.Plain(string(bytes.TrimSpace(content)))
	if err == nil && len([]rune(canonical(code))) < shortestCode {
		err = fmt.Errorf("%s must hold at least %d letters or digits: delete it to get a new code", path, shortestCode)
	}
	return code, err
}

func newCode(groups int) string {
	parts := make([]string, groups)
	for i := range parts {
		n, _ := rand.Int(rand.Reader, big.NewInt(1000)) // the system's generator does not fail
		parts[i] = fmt.Sprintf("%03d", n)
	}
	return strings.Join(parts, " ")
}

// canonical drops spaces and dashes, and letter case. It turns the digits of any script into ASCII,
// since a Persian or a Japanese keyboard gives its own.
func canonical(code string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r), unicode.Is(unicode.Dash, r):
			return -1
		case unicode.IsDigit(r):
			zero := r
			for unicode.IsDigit(zero - 1) {
				zero--
			}
			return '0' + (r-zero)%10
		}
		return unicode.ToLower(r)
	}, code)
}

// sameCode takes as long for a near miss as for any other.
func sameCode(a, b string) bool {
	x := sha256.Sum256([]byte(canonical(a)))
	y := sha256.Sum256([]byte(canonical(b)))
	return subtle.ConstantTimeCompare(x[:], y[:]) == 1
}
