#!/usr/bin/env bash
# Saves runs with a release's program, each with a script of what it must still give. A fixture that exists is left alone.
#
#   make.sh FORMAT PROGRAM
set -euo pipefail
program=$(realpath "${2:?give the version of the format, and the program that writes it}")
cd "$(dirname "$0")/inputs"
folder=../$1
mkdir -p "$folder"

# fixture NAME TICKS EDIT PRESET [OPTION...] saves a run with one edit behind it and one ahead.
fixture() {
  local name=$folder/$1 ticks=$2 edit=$3
  shift 3
  [[ -e $name.synaptick ]] || "$program" run "$@" >/dev/null -e "goto $ticks; pin first; set $edit; goto $((3 * ticks)); nudge theta up
    goto $((4 * ticks)); goto $((2 * ticks)); break loss < 0; save $name.synaptick"
  [[ -e $name.json ]] || for commands in "step 0" "back 1; step 1" "goto $((5 * ticks))" "goto $((ticks / 2))" "restart; goto $ticks" "restore; goto $ticks"; do
    printf '{"commands":"%s","result":%s}\n' "$commands" "$("$program" run "$name.synaptick" --json -e "$commands" | sed 's/,"replies".*/}/')"
  done >"$name.json"
}

fixture samact 400 'eta 7' samact/iris
fixture digits-restarted 400 'eta 7' samact/digits --set hidden=8 --script <(echo 'set A 2; set seed 3; restart')
fixture xor-deep 200 'l2.p 0.5' samact/xor --set hidden=6,4 --set alpha=1 --set l1.A=2
fixture pumps 400 'eta 7' samact/classify --data pumps.csv --set hidden=8
fixture pumps-anomaly 400 'eta 7' samact/anomaly --data pumps.csv --ignore timestamp
fixture yields 400 'eta 7' samact/regress --data yields.csv --seed 2 --set hidden=8
fixture temperatures 400 'eta 7' samact/anomaly --data temp-train.csv --test temp-new.csv
fixture decay 400 'eta 7' samact/regress --data decay-over-time.csv --set hidden=8
fixture row-names 400 'eta 7' samact/classify --data r-resampled-rows.csv --set hidden=8
fixture wavelengths 200 'eta 7' samact/classify --data wavelength-header.csv
fixture words 200 'eta 7' samact/classify --data words-no-header.csv --set hidden=8
fixture ditto 200 'eta 7' samact/classify --data ditto-marks.csv --ignore notes
fixture idx 64 'eta 7' samact/fashion --data ../../samact/fashion --set hidden=4
if [[ $1 != 1 ]]; then # format 1 had no folders of classes
  fixture tones 64 'eta 7' samact/classify --data tones --set hidden=2
  fixture tones-windows 64 'eta 7' samact/classify --data tones --set hidden=2 --set window=200
  fixture stripes 100 'theta 1' snnfwt/textures --data stripes --set tile=8 --set levels=2
fi

fixture dynsyn 6 'eta 0.2' dynsyn/identify
fixture network 4 'eta 0.02' dynsyn/quadratic --set samples=100
slow=(--set optimizer=rp --set start.alpha=0.1)
fixture numbered-header 4 'eta 0.2' dynsyn/fit --data pandas-numbered-header.csv "${slow[@]}"
for name in depressing-20hz inward-currents paired-pulse; do
  fixture $name 4 'eta 0.2' dynsyn/pulses --data $name.csv "${slow[@]}"
done
fixture held-gamma 2 'mu 0.1' dynsyn/pulses --data held-gamma.csv --set start.gamma=0.4 --set rate.gamma=0

fixture leabra 400 'eta 0.02' leabra/hard
fixture modern 200 'eta 0.02' modern.toml
fixture animals 300 'eta 0.02' sem.toml

fixture snnfwt 100 'theta 1' snnfwt/haar --set size=16
pictures=(camera-12-bit.png orientation-as-long.jpg white-page-fax.tif)
[[ $1 != 1 ]] || pictures+=(fill-order-2.tif) # later releases refuse it
for name in "${pictures[@]}"; do
  fixture "${name%.*}" 100 'theta 1' snnfwt/haar --data $name --set size=8
done

[[ -e $folder/results ]] || {
  "$program" run samact/classify --data pumps.csv --set hidden=8 --set epochs=2 --out "$folder/results" >/dev/null
  rm "$folder"/results/{run.synaptick,loss.svg,predictions.csv}
}

# A sweep goes on only with the defaults of a release, so run this last part with one.
[[ -e $folder/sweep.csv ]] ||
  "$program" sweep samact/classify --data pumps.csv --set epochs=2 --vary hidden=4,8 --seeds 1-2 --out "$folder/sweep.csv" >/dev/null
[[ -e $folder/sweep-longer.csv ]] ||
  "$program" sweep samact/classify --data pumps.csv --set epochs=2 --vary hidden=4,8,12 --seeds 1-2 --jobs 1 --out "$folder/sweep-longer.csv" >/dev/null
