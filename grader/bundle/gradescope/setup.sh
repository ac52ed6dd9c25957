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

# Submissions are graded with the same toolchains and caches, whatever
# environment run_autograder is started in.
keep() {
	export "${1?}"
	declare -p "${1%%=*}" >>environment
}

: >environment
if ((${#PACKAGES[@]} > 0)); then
	install_packages "${PACKAGES[@]}"
fi

# Each language's own part may use the functions above and the settings, and add to PATH.
# TOOLCHAINS

keep PATH="$PATH"
keep ETUDE_CACHE="$PWD/cache/etude"
./etude prepare --course course "${OPTIONS[@]}"
