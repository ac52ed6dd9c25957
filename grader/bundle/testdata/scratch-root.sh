#!/usr/bin/env bash
# Runs a command in a root that is this machine's, but for /autograder, which is
# $SCRATCH/autograder. It must be started in a mount namespace of its own.
#
# With BARE set, the root lacks Go and Python until the tests' stand-ins for
# curl and apt-get bring them back.
set -euo pipefail
root=$SCRATCH/root
mkdir -p "$root"
mount -t tmpfs -o mode=755 none "$root"
mkdir "$root/autograder" "$root/goroot"
for top in /*; do
	if [[ -e $root$top ]]; then
		continue
	elif [[ -L $top ]]; then
		cp -P "$top" "$root$top"
	elif [[ -d $top ]]; then
		mkdir "$root$top"
		mount --rbind "$top" "$root$top"
	fi
done
mount --bind "$SCRATCH/autograder" "$root/autograder"
mount --bind "$REAL_GOROOT" "$root/goroot"
if [[ -n ${BARE:-} ]]; then
	realpath -eq /usr/bin/go /usr/local/go/bin/go /usr/bin/python3 /usr/bin/python3.1[0-9] | sort -u >"$SCRATCH/hidden" || true
	while read -r program; do
		mount --bind /dev/null "$root$program"
	done <"$SCRATCH/hidden"
fi
exec chroot "$root" env -C /autograder "$@"
