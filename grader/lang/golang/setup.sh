# shellcheck shell=bash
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
	local url="https://dl.google.com/go/${ETUDE_BUILT_WITH}.linux-${ARCHITECTURE}.tar.gz" sum
	command -v curl >/dev/null || install_packages curl ca-certificates
	curl --fail --silent --show-error --location --retry 5 --output go.tar.gz "$url"
	sum=$(curl --fail --silent --show-error --location --retry 5 "$url.sha256")
	sha256sum --check <<<"$sum  go.tar.gz"
	tar -xzf go.tar.gz -C /autograder
	rm go.tar.gz
}

if ! find_go; then
	install_go
	find_go
fi
keep GOCACHE="$PWD/cache/go"
