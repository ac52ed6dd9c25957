# shellcheck shell=bash
# need_compiler COMPILER LANGUAGE PACKAGE... installs the packages unless a program builds.
need_compiler() {
	if ! printf '#include <stdio.h>\nint main(void) { return 0; }\n' | "$1" -x "$2" -o /dev/null - 2>/dev/null; then
		install_packages "${@:3}"
	fi
}

