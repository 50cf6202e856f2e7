#!/usr/bin/env bash
# Saves a run of each model into a new folder, with a script of what it must still give: make.sh FORMAT_VERSION
set -euo pipefail
cd "$(dirname "$0")"
mkdir "${1:?give the version of the format}"

# fixture MODEL TICKS EDIT REGISTER PRESET [OPTION...] saves with one edit behind and one ahead.
fixture() {
  local name=$version/$1 ticks=$2 edit=$3 register=$4
  shift 4
  go run ../../.. run "$@" >/dev/null -e "goto $ticks; pin first; set $edit; goto $((3 * ticks)); set $register 0.25
    goto $((4 * ticks)); goto $((2 * ticks)); break loss < 0; save $name.synaptick"
  for tick in $((2 * ticks)) $((4 * ticks)) $((ticks / 2)); do
    echo "goto $tick"
    for value in loss "$register"; do
      was=$(go run ../../.. run "$name.synaptick" --json -e "goto $tick; print $value" | grep -o '"replies":[^]]*]' | tr -d '"]' | sed 's/.*,//')
      echo "expect abs($value - ($was)) <= 1e-4 * abs($was)"
    done
  done >"$name.txt"
}

version=$1
fixture samact 400 'eta 7' 'l1.W[2,3]' samact/iris
fixture dynsyn 6 'eta 0.2' alpha dynsyn/identify
fixture leabra 400 'eta 0.02' 'InputToOutput.w[0,1]' leabra/hard
fixture snnfwt 100 'theta 1' 'l1.A.x[2,3]' snnfwt/haar --set size=16
