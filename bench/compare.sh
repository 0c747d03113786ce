#!/usr/bin/env bash
# Compares the benchmarks of the working tree with those of a git revision.
#
#   bench/compare.sh BASE [flags of "thresh bench compare"]
#
# BENCH selects benchmarks (default: all), COUNT is the number of samples (10),
# BENCHTIME the length of each (300ms), and OUT a folder in which to keep both results.
# Exits 0 if nothing regressed, 1 if something did, and 2 if that could not be judged.
set -euo pipefail
trap 'exit 2' ERR

cd "$(dirname "$0")"
if [[ -z ${1:-} ]]; then
	echo "usage: make bench-compare BASE=<git revision>" >&2
	exit 2
fi
if ! base=$(git rev-parse --quiet --verify --end-of-options "$1^{commit}"); then
	echo "bench/compare.sh: git knows no revision \"$1\"" >&2
	exit 2
fi
shift

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/base"
git -C .. archive "$base" | tar -x -C "$work/base"
go test -C "$work/base" -c -trimpath -o "$work/old.test" ./bench
go test -c -trimpath -o "$work/new.test" .
go build -o "$work/thresh" ../cmd/thresh

# Both run in this folder, on the same inputs. They take turns, and turns at going
# first, so that a machine that warms up or gets busy slows both alike.
count=${COUNT:-10}
for ((round = 1; round <= count; round++)); do
	echo "round $round of $count" >&2
	if ((round % 2)); then order=(old new); else order=(new old); fi
	for side in "${order[@]}"; do
		if ! "$work/$side.test" -test.run '^$' -test.bench "${BENCH:-.}" -test.benchtime "${BENCHTIME:-300ms}" \
			-test.benchmem -test.cpu 1 >>"$work/$side.txt"; then
			echo "bench/compare.sh: the $side benchmarks failed:" >&2
			tail -n 20 "$work/$side.txt" >&2
			exit 2
		fi
	done
done

if [[ -n ${OUT:-} ]]; then
	(cd "$OLDPWD" && mkdir -p "$OUT" && cp "$work/old.txt" "$work/new.txt" "$OUT")
fi
cd "$work"
./thresh bench compare "$@" old.txt new.txt || exit
