#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
# It fails if the autograder could not grade, so that staff hear of it first.
set -euo pipefail
umask 022
cd /autograder/source
# shellcheck source=/dev/null
. ./settings

# Where the kernel lacks Landlock, all that keeps a solution from the answers is
# that it runs as another user.
mkdir -p /autograder/results
chmod go= /autograder/source /autograder/results
chmod u+x etude
if ! ./etude --version; then
	echo "The bundle's etude does not run on this $(uname -m) image. Give 'etude bundle --etude' the release archive for it." >&2
	exit 1
fi

install_packages() {
	apt-get update -q
	DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "$@"
}

find_go() {
	local candidate
	for candidate in "$(command -v go || true)" /usr/local/go/bin/go /autograder/go/bin/go; do
		if [[ $("$candidate" version 2>/dev/null) =~ \ go1\.([0-9]+) ]] && ((BASH_REMATCH[1] >= 22)); then
			PATH=$(dirname "$candidate"):$PATH
			return 0
		fi
	done
	return 1
}

# Ubuntu 22.04's own Go is too old.
install_go() {
	local url="https://dl.google.com/go/${GO_VERSION}.linux-${ARCHITECTURE}.tar.gz" sum
	command -v curl >/dev/null || install_packages curl ca-certificates
	curl --fail --silent --show-error --location --retry 5 --output go.tar.gz "$url"
	sum=$(curl --fail --silent --show-error --location --retry 5 "$url.sha256")
	sha256sum --check <<<"$sum  go.tar.gz"
	tar -xzf go.tar.gz -C /autograder
	rm go.tar.gz
}

# The system's comes first, as other users may not reach one in root's home.
find_python() {
	for ETUDE_PYTHON in /usr/bin/python3 "$(command -v python3 || true)" /usr/bin/python3.1[0-9]; do
		if "$ETUDE_PYTHON" -c 'import json, sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
			return 0
		fi
	done
	return 1
}

if ((${#PACKAGES[@]} > 0)); then
	install_packages "${PACKAGES[@]}"
fi
if $NEEDS_GO && ! find_go; then
	install_go
	find_go
fi
if $NEEDS_PYTHON && ! find_python; then
	install_packages python3
	if ! find_python; then
		echo "This image has no Python 3.10 or later. Choose Ubuntu 22.04 or later as the base image." >&2
		exit 1
	fi
fi

# Submissions are graded with the same toolchains and caches, whatever
# environment run_autograder is started in.
export PATH ETUDE_PYTHON="${ETUDE_PYTHON:-}" ETUDE_CACHE=$PWD/cache/etude GOCACHE=$PWD/cache/go
declare -p PATH ETUDE_PYTHON ETUDE_CACHE GOCACHE >environment

./etude prepare --course course "${OPTIONS[@]}"
