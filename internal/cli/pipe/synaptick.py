"""Runs a Synaptick model in lockstep with a Python program. It needs only the standard library.

    from synaptick import Synaptick

    with Synaptick("samact/xor", bits=16, frac=10) as model:
        model.feed([1, 0], [1])        # one tick's input and teacher spikes
        print(model.read("l1.U"))      # real values; raw=True gives the registers' integers
        model.back()
"""

import json
import os
import subprocess


class SynaptickError(Exception):
    """A command was refused, or the program has ended."""


class Synaptick:
    """One run of a preset, a TOML file or a saved run.

    Options are passed on as they are ("--seed", 3), and each keyword sets a parameter.
    The program is the one that SYNAPTICK names, or else synaptick on the PATH.
    After each command, reply is its text for people, and tick and status say where the run is.
    """

    def __init__(self, preset, *options, program=None, **settings):
        words = [program or os.environ.get("SYNAPTICK", "synaptick"), "pipe", preset, *options]
        for name, value in settings.items():
            words += ["--set", f"{name}={_text(value)}"]
        try:
            self._process = subprocess.Popen([str(word) for word in words], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                             stderr=subprocess.PIPE)
        except OSError as error:
            raise SynaptickError(f"cannot run {words[0]}: put it on the PATH, or name it in SYNAPTICK") from error
        self._waiting = False
        self.command("")  # so that a bad preset or option fails here

    def command(self, line):
        """Runs any command, and returns its value: a number, a word, nested lists or None."""
        if "\n" in line:
            raise SynaptickError("give one line at a time, with semicolons between its commands")
        if self._process.returncode is not None:
            raise SynaptickError("the run has been closed")
        if self._waiting:  # the last command was interrupted, and its answer is still to come
            self._receive()
        self._waiting = True
        try:
            self._process.stdin.write(line.encode() + b"\n")
            self._process.stdin.flush()
        except OSError:
            pass  # the program has ended, and _receive says why
        answer = self._receive()
        self.tick = answer["tick"]
        self.status = answer["status"]
        if not answer["ok"]:
            raise SynaptickError(answer["error"])
        self.reply = answer["reply"]
        return answer["value"]

    def _receive(self):
        line = self._process.stdout.readline()
        self._waiting = False
        if not line:
            raise SynaptickError(self.close() or f"synaptick ended with status {self._process.returncode}")
        return json.loads(line)

    def step(self, count=1, level="tick"):
        """Goes forward on the run's own data, and returns the tick."""
        return self.command(f"step {count} {level}")

    def back(self, count=1, level="tick"):
        """Goes back, and returns the tick."""
        return self.command(f"back {count} {level}")

    def feed(self, spikes, teacher=None):
        """Runs one tick on these input spikes. Without a teacher, it does not learn.

        Each is a sequence of 0 and 1 that starts with line 0, or an integer with line 0 in bit 0.
        """
        return self.command(f"feed {_spikes(spikes)} {'' if teacher is None else _spikes(teacher)}")

    def read(self, name, raw=False):
        """Returns a signal, parameter, metric or expression. With raw, a register gives its signed integers."""
        return self.command(f"print --raw {name}" if raw else f"print {name}")

    def set(self, name, value):
        """Changes a parameter or writes a register."""
        return self.command(f"set {name} {_text(value)}")

    def why(self, name):
        """Returns the working behind an element's value, as text."""
        self.command(f"why {name}")
        return self.reply

    def close(self):
        """Ends the program, and returns what it wrote to standard error."""
        if self._process.returncode is not None:
            return ""
        if self._waiting:
            self._process.kill()
        return self._process.communicate()[1].decode(errors="replace").strip()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()


def _spikes(spikes):
    if hasattr(spikes, "__iter__"):
        return "[" + ",".join(f"{float(spike):g}" for spike in spikes) + "]"
    return hex(spikes)


def _text(value):
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (list, tuple)):
        return ",".join(map(str, value))
    return str(value)
