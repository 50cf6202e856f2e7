package classbench

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/synaptick/synaptick/tui/serve"
)

// Server is the real program, in a process of its own so that its memory and CPU can be read.
type Server struct {
	*exec.Cmd
	address string
	secrets serve.Secrets
	clients []*Client
}

// StartServer serves a class on loopback, with its keys and gradebook in a folder.
func StartServer(program, folder string, env ...string) (*Server, error) {
	secrets, err := serve.LoadSecrets(filepath.Join(folder, "synaptick"))
	if err != nil {
		return nil, err
	}
	book, err := os.MkdirTemp(folder, "class")
	if err != nil {
		return nil, err
	}
	s := &Server{Cmd: exec.Command(program, "serve", "--listen", "127.0.0.1:0", "--gradebook", book), secrets: secrets}
	s.Env = slices.Concat(os.Environ(), env, []string{"XDG_CONFIG_HOME=" + folder})
	banner, err := s.StdoutPipe()
	if err == nil {
		err = s.Start()
	}
	if err != nil {
		return nil, err
	}
	port := regexp.MustCompile(`-p (\d+) NAME@127.0.0.1`)
	for lines := bufio.NewScanner(banner); lines.Scan(); {
		if found := port.FindStringSubmatch(lines.Text()); found != nil {
			s.address = "127.0.0.1:" + found[1]
			return s, nil
		}
	}
	return nil, errors.Join(errors.New("the server did not start"), s.Wait())
}

// Stop ends the server, and returns the most memory that it held and the CPU that it used. It needs Linux.
func (s *Server) Stop() (peak int64, cpu time.Duration, err error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Process.Pid))
	if found := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status); found != nil {
		peak, err = strconv.ParseInt(string(found[1]), 10, 64)
	}
	for _, c := range s.clients {
		c.Close()
	}
	err = errors.Join(err, s.Process.Signal(os.Interrupt), s.Wait())
	return peak << 10, s.ProcessState.UserTime() + s.ProcessState.SystemTime(), err
}
