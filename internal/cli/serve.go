package cli

import (
	"errors"
	"fmt"
	"net"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/synaptick/synaptick/internal/cli/class"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/tui/serve"
)

const (
	loopback    = "127.0.0.1"
	defaultPort = "2222"
	leastMemory = 128 << 20
)

type serveOptions struct {
	serve.Config
	flags                               *pflag.FlagSet
	listen, keysPath, classPath, memory string
	bookFolder, lessonName              string
	lock                                bool
	secretsFolder                       string
	offered                             []string // what --class has added
}

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve a class over SSH: each student gets a simulator, and needs only ssh",
		Example: `  synaptick serve
  synaptick serve --listen :2222 --class week3`,
		Args: arguments(0, 0),
	}
	o := serveOptions{Config: serve.Config{Limits: serve.DefaultLimits}}
	flags := cmd.Flags()
	o.flags = flags
	flags.StringVar(&o.listen, "listen", net.JoinHostPort(loopback, defaultPort), "listen on `ADDR`; :2222 is open to other computers")
	flags.StringVar(&o.keysPath, "authorized-keys", "", "admit the public keys in `FILE`, in place of the passcode")
	flags.StringVar(&o.classPath, "class", "", "check and offer the lessons, presets and data in `DIR`")
	flags.StringVar(&o.lessonName, "lesson", "", "open the lesson `NAME` for all who join")
	flags.BoolVar(&o.lock, "lock-solutions", false, "withhold the lessons' solutions, until you unlock them")
	flags.StringVar(&o.bookFolder, "gradebook", "", "keep the marks and runs in `DIR`, in place of the port's own folder")
	flags.IntVar(&o.Clients, "max-clients", o.Clients, "admit `N` students at once")
	flags.StringVar(&o.memory, "memory", humanize.IBytes(o.Memory), "share `SIZE` of memory among the students")
	flags.DurationVar(&o.Idle, "idle", o.Idle, "disconnect a student, and keep their run, after a `TIME` without a key")
	cmd.RunE = o.run
	return cmd
}

func (o *serveOptions) run(cmd *cobra.Command, _ []string) error {
	address, err := listenAddress(o.listen)
	if err != nil {
		return err
	}
	if err := o.configure(); err != nil {
		return err
	}
	ctx, stop := untilSignal(cmd.Context())
	defer stop()
	listener, err := net.Listen("tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return fmt.Errorf("%s is in use, perhaps by another synaptick serve: choose another port with --listen", address)
	} else if err != nil {
		return fmt.Errorf("--listen %s: %w", o.listen, err)
	}
	// A tenth is left for what the collector does not count.
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(int64(o.Memory / 10 * 9)))
	o.Book, o.Lockers = classOnPort(o.secretsFolder, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	if o.bookFolder != "" {
		o.Book.Folder = o.bookFolder
	}
	if o.flags.Changed("lock-solutions") {
		if err := o.Book.SetLocked(o.lock); err != nil {
			return errors.Join(err, listener.Close())
		}
	}
	if o.lock, err = o.Book.Locked(); err != nil {
		return errors.Join(err, listener.Close())
	}
	o.Log = cmd.ErrOrStderr()
	o.announce(cmd.OutOrStdout(), listener.Addr().(*net.TCPAddr), isTerminal(cmd.OutOrStdout()))
	return serve.Serve(ctx, listener, o.Config)
}

// listenAddress completes what --listen was given. Only a colon or a host opens the server to others.
func listenAddress(given string) (string, error) {
	if _, err := strconv.Atoi(given); err == nil {
		return net.JoinHostPort(loopback, given), nil
	}
	if _, port, err := net.SplitHostPort(given); err == nil && port != "" {
		return given, nil
	}
	if host := strings.Trim(given, "[]"); host != "" && (net.ParseIP(host) != nil || !strings.Contains(host, ":")) {
		return net.JoinHostPort(host, defaultPort), nil
	}
	return "", fmt.Errorf("--listen %q: write HOST:PORT, or :%s for every address of this computer", given, defaultPort)
}

func (o *serveOptions) configure() (err error) {
	if o.Memory, err = humanize.ParseBytes(o.memory); err != nil || o.Memory < leastMemory || o.Memory > 1<<50 {
		return fmt.Errorf("--memory %s: give a size of at least %s, such as 2GiB", o.memory, humanize.IBytes(leastMemory))
	}
	if o.Clients < 1 || o.Clients > 10_000 {
		return fmt.Errorf("--max-clients %d: give 1 to 10000", o.Clients)
	}
	if o.Idle < time.Second {
		return fmt.Errorf("--idle %v: give a time of a second or more, such as 90m", o.Idle)
	}
	o.Catalog = presets.Catalog{}
	o.Default = presets.Default
	o.Lessons = presets.Lessons()
	if o.classPath != "" {
		if err := o.addClass(); err != nil {
			return err
		}
	}
	if o.keysPath != "" {
		if o.Keys, err = readKeys(o.keysPath); err != nil {
			return err
		}
	}
	if o.lessonName != "" {
		if o.Lesson, err = lesson.Find(o.Lessons, strings.TrimSuffix(o.lessonName, ".md")); err != nil {
			return fmt.Errorf("--lesson: %w; your own come from --class DIR", err)
		}
	}
	if o.secretsFolder, err = configFolder(); err != nil {
		return fmt.Errorf("there is nowhere to keep the server's key: %w", err)
	}
	o.Secrets, err = serve.LoadSecrets(o.secretsFolder)
	return err
}

func (o *serveOptions) addClass() error {
	c, err := class.Read(o.classPath, serve.WorkspaceLimits)
	if err != nil {
		return err
	}
	o.Catalog, o.Lessons = c, slices.Concat(c.Lessons, o.Lessons)
	for _, l := range c.Lessons {
		o.offered = append(o.offered, l.Name)
	}
	for _, entry := range c.Presets {
		o.offered = append(o.offered, entry.Name)
	}
	o.offered = append(o.offered, c.Data...)
	return nil
}

func readKeys(path string) (serve.Keys, error) {
	files, err := disk.Files{}.Read(path, sim.SizeLimit{Bytes: 16 << 20, Of: "a file of keys"})
	if err != nil {
		return nil, err
	}
	if files[0].Name != path {
		return nil, fmt.Errorf("--authorized-keys %s is a folder: join its keys into one file", path)
	}
	return serve.ParseKeys(files[0])
}
