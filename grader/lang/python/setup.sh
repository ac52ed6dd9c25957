# shellcheck shell=bash
# The system's comes first, as other users may not reach one in root's home.
find_python() {
	for ETUDE_PYTHON in /usr/bin/python3 "$(command -v python3 || true)" /usr/bin/python3.1[0-9]; do
		if "$ETUDE_PYTHON" -c 'import json, sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
			return 0
		fi
	done
	return 1
}

if ! find_python; then
	install_packages python3
	if ! find_python; then
		echo "This image has no Python 3.10 or later. Choose Ubuntu 22.04 or later as the base image." >&2
		exit 1
	fi
fi
keep ETUDE_PYTHON="$ETUDE_PYTHON"

# They go into an environment of their own, which a solution's user can read.
install_python_packages() {
	if "$ETUDE_PYTHON" -c 'import sys, importlib.metadata as m; list(map(m.version, sys.argv[1:]))' "$@" 2>/dev/null; then
		return
	fi
	if ! "$ETUDE_PYTHON" -c 'import ensurepip' 2>/dev/null; then
		install_packages python3-venv
	fi
	"$ETUDE_PYTHON" -m venv /autograder/python
	/autograder/python/bin/python -m pip install --no-cache-dir "$@"
	keep ETUDE_PYTHON=/autograder/python/bin/python
}
