# shellcheck shell=bash
has_jdk() {
	[[ $(javac -version 2>&1) =~ javac\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 17))
}

# Ubuntu 22.04's default JDK is too old, and later Debians no longer have 17.
if ! has_jdk; then
	install_packages openjdk-17-jdk-headless || install_packages default-jdk-headless
	has_jdk
fi
