package cli

import (
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"
	gossh "golang.org/x/crypto/ssh"

	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/tui/serve"
)

// announce says how to connect. The passcode goes only to a terminal, since anything else may be a log,
// and the teacher's code not even there, since this window is often on the projector.
func (o *serveOptions) announce(out io.Writer, address *net.TCPAddr, onTerminal bool) {
	var lines []string
	row := func(label, text string) { lines = append(lines, fmt.Sprintf("  %-10s %s", label, text)) }
	hosts := []string{address.IP.String()}
	if address.IP.IsUnspecified() {
		hosts = ownAddresses()
	}
	connect := func(user, host string) string { return fmt.Sprintf("ssh -t -p %d %s%s", address.Port, user, host) }
	row("Students:", connect("NAME@", hosts[0]))
	for _, host := range hosts[1:] {
		row("or", connect("NAME@", host))
	}
	switch {
	case len(o.Keys) > 0:
		row("Keys:", fmt.Sprintf("%d, from %s", len(o.Keys), o.keysPath))
	case onTerminal:
		row("Passcode:", o.Secrets.Passcode)
	default:
		row("Passcode:", "in "+filepath.Join(o.secretsFolder, serve.PasscodeFile))
	}
	row("Host key:", gossh.FingerprintSHA256(o.Secrets.HostKey))
	row("Teacher:", connect(serve.TeacherName+"@", hosts[0]))
	row("", "with the code in "+filepath.Join(o.secretsFolder, serve.TeacherCodeFile))
	if o.Book != nil {
		row("Gradebook:", o.Book.Folder)
	}
	if o.Lesson != nil {
		row("Lesson:", o.Lesson.Title)
	}
	if o.lock {
		row("Solutions:", "locked, until the teacher presses L")
	}
	if len(o.offered) > 0 {
		row("Offering:", strings.Join(o.offered, ", "))
	}
	if address.IP.IsLoopback() {
		lines = append(lines, "", "Only this computer can connect. To open it to a class, stop it and run:", "  "+o.opened(address.Port))
	}
	const heading = "Synaptick is serving. Ctrl+C stops it, and all marks and runs are kept.\n\n"
	printLines(out, heading+strings.Join(lines, "\n")+"\n\n")
}

// opened returns the same command, listening on every address.
func (o *serveOptions) opened(port int) string {
	line := fmt.Sprintf("synaptick serve --listen :%d", port)
	o.flags.Visit(func(f *pflag.Flag) {
		if f.NoOptDefVal != "" {
			line += " --" + f.Name + "=" + f.Value.String()
		} else if f.Name != "listen" {
			line += " --" + f.Name + " " + command.Quote(f.Value.String())
		}
	})
	return line
}

// ownAddresses returns the IPv4 addresses by which others may reach this computer, or else its name.
func ownAddresses() (hosts []string) {
	addresses, _ := net.InterfaceAddrs() // without them, the name will do
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			hosts = append(hosts, network.IP.String())
		}
	}
	if len(hosts) > 0 {
		return hosts
	}
	if name, err := os.Hostname(); err == nil {
		return []string{name}
	}
	return []string{loopback}
}
