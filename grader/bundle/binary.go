package bundle

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"debug/buildinfo"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"
)

const (
	maxProgram  = 256 << 20
	newestGlibc = 35 // the minor version in Ubuntu 22.04, Gradescope's default image
	getEtude    = "give --etude the release archive etude_VERSION_linux_amd64.tar.gz; " +
		"in etude's source, `go run ./cmd/etude/release -only linux/amd64` builds it into dist"
)

// A program is an etude that runs on Gradescope.
type program struct {
	content                 []byte
	architecture, goVersion string
}

// linuxEtude reads the etude at file, or else the one that is running.
func linuxEtude(file string) (p program, err error) {
	name, chosen := file, file != ""
	if !chosen {
		name = "this etude"
		file, err = os.Executable()
	}
	if err == nil {
		p, err = readProgram(file)
	}
	if err == nil && !chosen && p.architecture != "amd64" {
		err = fmt.Errorf("it is built for %s, and Gradescope's images for amd64", p.architecture)
	}
	if err != nil {
		return p, fmt.Errorf("%s cannot go into the bundle: %w; %s", name, err, getEtude)
	}
	return p, nil
}

func readProgram(file string) (program, error) {
	content, err := unpack(file)
	if err != nil {
		return program{}, err
	}
	info, err := buildinfo.Read(bytes.NewReader(content))
	if err != nil || !strings.HasSuffix(info.Path, "/cmd/etude") {
		return program{}, errors.New("it is no etude")
	}
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	if settings["GOOS"] != "linux" {
		return program{}, fmt.Errorf("it is built for %s, and Gradescope runs Linux", settings["GOOS"])
	}
	return program{content, settings["GOARCH"], releaseOf(info.GoVersion)}, checkLinking(content)
}

// releaseOf returns the Go for setup.sh to fetch: that which built etude, if
// it is a release.
func releaseOf(goVersion string) string {
	minor, patch := 27, 0
	_, _ = fmt.Sscanf(goVersion, "go1.%d.%d", &minor, &patch)
	if !strings.HasPrefix(goVersion, fmt.Sprintf("go1.%d.%d", minor, patch)) {
		return "go1.27.0"
	}
	return fmt.Sprintf("go1.%d.%d", minor, patch)
}

// unpack returns a file, or the etude in it if it is a release archive.
func unpack(file string) ([]byte, error) {
	opened, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	var source io.Reader = io.NewSectionReader(opened, 0, maxProgram)
	if unzipped, err := gzip.NewReader(opened); err == nil {
		archive := tar.NewReader(io.LimitReader(unzipped, maxProgram))
		for {
			header, err := archive.Next()
			if err != nil {
				return nil, fmt.Errorf("no etude was found in it: %w", err)
			}
			if header.Typeflag == tar.TypeReg && path.Base(header.Name) == "etude" {
				break
			}
		}
		source = archive
	}
	return io.ReadAll(source)
}

// checkLinking accepts a static program, or one that Ubuntu 22.04 can load.
// Where there is a C compiler, `go install` links to the builder's C library.
func checkLinking(content []byte) error {
	file, err := elf.NewFile(bytes.NewReader(content))
	if err != nil {
		return err
	}
	i := slices.IndexFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP })
	if i < 0 {
		return nil
	}
	loader, err := io.ReadAll(file.Progs[i].Open())
	if err != nil {
		return err
	}
	symbols, err := file.ImportedSymbols()
	if err != nil && !errors.Is(err, elf.ErrNoSymbols) {
		return err
	}
	return checkLoadable(strings.TrimRight(string(loader), "\x00"), symbols)
}

func checkLoadable(loader string, symbols []elf.ImportedSymbol) error {
	if loader != "/lib64/ld-linux-x86-64.so.2" && loader != "/lib/ld-linux-aarch64.so.1" {
		return fmt.Errorf("it needs %s, which Ubuntu lacks", loader)
	}
	for _, symbol := range symbols {
		var minor int
		if _, err := fmt.Sscanf(symbol.Version, "GLIBC_2.%d", &minor); err == nil && minor > newestGlibc {
			return fmt.Errorf("it needs glibc 2.%d, and Ubuntu 22.04 has 2.%d", minor, newestGlibc)
		}
	}
	return nil
}
