package class_test

import (
	"archive/zip"
	"cmp"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"example.com/etude/grader/gradertest"
)

// recipe returns the block of docs/clusters.md that starts with a file's name.
func recipe(t *testing.T, name string) string {
	_, block, found := strings.Cut(read(t, "../../docs", "clusters.md"), "\n# "+name+"\n")
	if !found {
		t.Fatalf("there is no recipe %s", name)
	}
	block, _, _ = strings.Cut(block, "```")
	return block
}

// newSharedFolder lays out what the recipes expect, beside one plain run in ./out.
func newSharedFolder(t *testing.T) office {
	gradertest.Need(t, "sh")
	o := newOffice(t, crowd(6, "0"))
	file := gradertest.Must(os.Create(filepath.Join(o.dir, "submissions.zip")))(t)
	packer := zip.NewWriter(file)
	if err := cmp.Or(packer.AddFS(os.DirFS(filepath.Join(o.dir, "class"))), packer.Close(), file.Close(),
		os.CopyFS(filepath.Join(o.dir, "course"), gradertest.Files(smallCourse))); err != nil {
		t.Fatal(err)
	}
	o.etude(0, gradeAll)
	return o
}

// program prepares a program to run in the office, with etude on its PATH.
func (o office) program(env []string, args ...string) *exec.Cmd {
	command := exec.Command(args[0], args[1:]...)
	path := "PATH=" + filepath.Dir(gradertest.Binary(o)) + string(filepath.ListSeparator) + os.Getenv("PATH")
	command.Dir, command.Env = o.dir, append(append(os.Environ(), path), env...)
	return command
}

func (o office) run(env []string, args ...string) {
	o.Helper()
	output, err := o.program(env, args...).CombinedOutput()
	if o.Logf("%s", output); err != nil {
		o.Fatalf("%s: %v", args[0], err)
	}
}

func (o office) expectMergedResults() {
	if merged, whole := read(o, o.dir, "results/grades.csv"), read(o, o.dir, "out/grades.csv"); merged != whole {
		o.Errorf("merged:\n%s\nin one run:\n%s", merged, whole)
	}
}

func TestKubernetesRecipe(t *testing.T) {
	gradertest.Long(t)
	o := newSharedFolder(t)
	var job struct {
		Spec struct {
			Completions int
			Template    struct {
				Spec struct {
					Containers []struct{ Command, Args []string }
				}
			}
		}
	}
	if err := yaml.Unmarshal([]byte(recipe(t, "grade-class.yaml")), &job); err != nil {
		t.Fatal(err)
	}
	container := job.Spec.Template.Spec.Containers[0]
	for index := range job.Spec.Completions {
		o.run([]string{fmt.Sprint("JOB_COMPLETION_INDEX=", index)}, append(container.Command, container.Args...)...)
	}
	o.run(nil, "sh", "-c", "etude merge shards/* --out results")
	o.expectMergedResults()
}

func TestGitHubRecipePassesActionlint(t *testing.T) {
	t.Parallel()
	gradertest.Need(t, "actionlint")
	o := office{t, t.TempDir()}
	write(t, o.dir, map[string]string{"class.yml": recipe(t, ".github/workflows/class.yml")})
	o.run(nil, "actionlint", "class.yml")
}

const slurmConf = `ClusterName=etude
SlurmctldHost=%[2]s(127.0.0.1)
SlurmctldPort=%[3]d
SlurmdPort=%[4]d
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
AuthInfo=socket=%[1]s/munge.socket
StateSaveLocation=%[1]s
SlurmdSpoolDir=%[1]s
SlurmctldPidFile=%[1]s/slurmctld.pid
SlurmdPidFile=%[1]s/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SlurmdParameters=config_overrides
NodeName=%[2]s NodeAddr=127.0.0.1 CPUs=4 RealMemory=8192
PartitionName=all Nodes=ALL Default=YES
`

func freePort(t *testing.T) int {
	listener := gradertest.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

func TestSlurmRecipe(t *testing.T) {
	if os.Getenv("ETUDE_TEST_SLURM") == "" {
		t.Skip("set ETUDE_TEST_SLURM=1 to start a cluster; it needs root, slurmctld, slurmd, slurm-client and munge")
	}
	o, state := newSharedFolder(t), gradertest.Must(os.MkdirTemp("", "slurm"))(t)
	t.Cleanup(func() { os.RemoveAll(state) })
	host, _, _ := strings.Cut(gradertest.Must(os.Hostname())(t), ".")
	write(t, state, map[string]string{"slurm.conf": fmt.Sprintf(slurmConf, state, host, freePort(t), freePort(t))})
	if err := cmp.Or(os.Chmod(state, 0o711), os.WriteFile(state+"/munge.key", []byte(rand.Text()+rand.Text()), 0o600)); err != nil {
		t.Fatal(err)
	}
	env := []string{"SLURM_CONF=" + state + "/slurm.conf"}
	serve := func(ready string, args ...string) {
		var log strings.Builder
		daemon := o.program(env, args...)
		daemon.Stdout, daemon.Stderr, daemon.WaitDelay = &log, &log, time.Second
		if err := daemon.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			_ = daemon.Process.Signal(syscall.SIGTERM)
			if _ = daemon.Wait(); t.Failed() {
				t.Logf("%s:\n%s", args[0], &log)
			}
		})
		for start := time.Now(); o.program(env, "sh", "-c", ready).Run() != nil; time.Sleep(200 * time.Millisecond) {
			if time.Since(start) > 30*time.Second {
				t.Fatalf("%s did not come up", args[0])
			}
		}
	}
	serve("munge -n --socket="+state+"/munge.socket", "munged", "--foreground", "--socket="+state+"/munge.socket",
		"--key-file="+state+"/munge.key", "--pid-file="+state+"/munge.pid", "--seed-file="+state+"/munge.seed")
	serve("scontrol ping | grep -q UP", "slurmctld", "-D")
	serve("sinfo -h -o %t | grep -qx idle", "slurmd", "-D")
	o.run(env, "sh", "-c", recipe(t, "grade-class.sh"))
	o.expectMergedResults()
}
