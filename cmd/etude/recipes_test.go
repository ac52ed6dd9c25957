package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"example.com/etude/grader/gradertest"
)

const slowFibonacci = "package fibonacci\n\nfunc Fibonacci(n int) int {\n\tif n < 2 {\n\t\treturn n\n\t}\n\treturn Fibonacci(n-1) + Fibonacci(n-2)\n}\n"

// A ciJob is a scratch folder in which a recipe's commands run.
type ciJob struct {
	*testing.T
	dir string
	env map[string]string
}

func newCIJob(t *testing.T) *ciJob {
	if runtime.GOOS != "linux" {
		t.Skip("the recipes are for Linux")
	}
	return &ciJob{t, t.TempDir(), map[string]string{"ETUDE": gradertest.Binary(t), "SOURCE": gradertest.Must(filepath.Abs("../.."))(t)}}
}

func (j *ciJob) try(script string) (string, error) {
	command := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	command.Dir, command.Env = j.dir, os.Environ()
	for name, value := range j.env {
		command.Env = append(command.Env, name+"="+value)
	}
	printed, err := command.CombinedOutput()
	return string(printed), err
}

func (j *ciJob) run(script string) {
	j.Helper()
	if printed, err := j.try(script); err != nil {
		j.Fatalf("%s: %v\n%s", script, err, printed)
	}
}

func (j *ciJob) write(name, content string) {
	path := filepath.Join(j.dir, name)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		j.Fatal(err)
	}
}

func (j *ciJob) read(name string) string {
	return string(gradertest.Must(os.ReadFile(filepath.Join(j.dir, name)))(j))
}

func (j *ciJob) want(got string, parts ...string) {
	j.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			j.Errorf("there is no %q in:\n%s", part, got)
		}
	}
}

// pack makes the job's folder a student's copy of a pack, with a slow solution.
func (j *ciJob) pack() {
	j.run(`"$ETUDE" -C "$SOURCE" pack "$PWD" --lang go --only fibonacci`)
	j.write("exercises/fibonacci/fibonacci.go", slowFibonacci)
}

// recipes returns the blocks of docs/platforms.md that start with a file's name.
func recipes(t *testing.T) map[string]string {
	found := map[string]string{}
	page := gradertest.Must(os.ReadFile("../../docs/platforms.md"))(t)
	for _, block := range regexp.MustCompile("(?s)```\\w+\n# (\\S+)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		found[block[1]] = block[2]
	}
	return found
}

func readYAML[T any](t *testing.T, content string) (v T) {
	if err := yaml.Unmarshal([]byte(content), &v); err != nil {
		t.Fatal(err)
	}
	return v
}

type compositeAction struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct{ Steps []map[string]any }
}

func readAction(t *testing.T) compositeAction {
	return readYAML[compositeAction](t, string(gradertest.Must(os.ReadFile("../../action.yml"))(t)))
}

func TestTheActionAndItsRecipesPassActionlint(t *testing.T) {
	t.Parallel()
	gradertest.Need(t, "actionlint")
	gradertest.Need(t, "git")
	j, action := newCIJob(t), readAction(t)
	for name, content := range recipes(t) {
		j.write(name, strings.ReplaceAll(content, "your-org/etude@main", "./"))
	}
	// actionlint reads an action's metadata but not its steps, so those go into a workflow.
	type object = map[string]any
	inputs, outputs := object{}, object{}
	for name := range action.Inputs {
		inputs[name] = object{"type": "string"}
	}
	for name, output := range action.Outputs {
		outputs[name] = output.Value
	}
	j.write(".github/workflows/steps.yml", string(gradertest.Must(yaml.Marshal(object{
		"on":   object{"workflow_call": object{"inputs": inputs}},
		"jobs": object{"steps": object{"runs-on": "ubuntu-latest", "outputs": outputs, "steps": action.Runs.Steps}},
	}))(t)))
	j.run(`git init -q; cp "$SOURCE/action.yml" .; actionlint .github/workflows/{steps,practice,grade}.yml`)

	goVersion := action.Runs.Steps[0]["with"].(object)["go-version"]
	j.want(string(gradertest.Must(os.ReadFile("../../go.mod"))(t)), fmt.Sprint("\ngo ", goVersion, "."))
}

// step runs one of the action's steps as GitHub's runner would.
func (j *ciJob) step(action compositeAction, i int, with map[string]string) (string, error) {
	step := action.Runs.Steps[i]
	for name, value := range step["env"].(map[string]any) {
		j.env[name] = regexp.MustCompile(`\$\{\{ inputs\.\S+ \}\}`).ReplaceAllStringFunc(value.(string), func(expression string) string {
			input := strings.TrimPrefix(strings.Fields(expression)[1], "inputs.")
			return cmp.Or(with[input], action.Inputs[input].Default)
		})
	}
	j.write("temp/output", "")
	j.write("temp/summary", "")
	return j.try(step["run"].(string))
}

func TestTheActionsSteps(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	j, action := newCIJob(t), readAction(t)
	j.pack()
	maps.Copy(j.env, map[string]string{
		"GITHUB_ACTIONS": "true", "GITHUB_ACTION_PATH": j.env["SOURCE"], "GITHUB_WORKSPACE": j.dir, "RUNNER_TEMP": j.dir + "/temp",
		"GITHUB_PATH": j.dir + "/temp/path", "GITHUB_OUTPUT": j.dir + "/temp/output", "GITHUB_STEP_SUMMARY": j.dir + "/temp/summary",
	})
	delete(action.Runs.Steps[1]["env"].(map[string]any), "CGO_ENABLED") // so that the build finds its packages compiled
	if log, err := j.step(action, 1, nil); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	j.env["PATH"] = strings.TrimSpace(j.read("temp/path")) + ":" + os.Getenv("PATH")

	log, err := j.step(action, 2, nil)
	j.want(fmt.Sprint(err, log), "exit status 1", "::error file=exercises/fibonacci/fibonacci.go,line=1,title=fibonacci%3A slow")
	j.want(j.read("temp/output")+j.read("temp/summary"), "status=fail\nscore=6\nmax=10\npractice=true\n", "## Practice score: 6/10")

	j = &ciJob{t, t.TempDir(), j.env} // a staff repository
	maps.Copy(j.env, map[string]string{"GITHUB_WORKSPACE": j.dir, "GITHUB_OUTPUT": j.dir + "/temp/output"})
	j.run(`mkdir "the course"; cp -r "$SOURCE"/{exercises,reference} "the course"`)
	j.write("a student/exercises/fibonacci/fibonacci.go", slowFibonacci)
	with := map[string]string{"course": "the course", "directory": "a student", "exercises": "fibonacci,\nchange\n", "lang": "go", "seed": "5"}
	log, _ = j.step(action, 2, with)
	j.want(log+j.read("temp/output"), "::error file=a student/exercises/fibonacci/fibonacci.go,", "score=6\nmax=20\npractice=false\n")

	j.run(`printf '[assignment."week 1"]\nexercises = ["fibonacci"]\n' >>"the course/exercises/course.toml"; rm temp/output`)
	_, _ = j.step(action, 2, map[string]string{"course": "the course", "directory": "a student", "assignment": "week 1"})
	j.want(j.read("temp/output"), "score=6\nmax=10\npractice=false\n")

	with["exercises"] = "$(true)"
	log, err = j.step(action, 2, with)
	j.want(fmt.Sprint(err, log), "exit status 2", `there is no exercise "$(true)"`)
}

func TestTheGitLabRecipe(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	j := newCIJob(t)
	j.pack()
	recipe := readYAML[map[string]struct {
		Script    []string
		Artifacts struct{ Reports struct{ JUnit string } }
	}](t, recipes(t)[".gitlab-ci.yml"])["practice"]
	// .ci/install proves the lines before it, which install etude from a git URL.
	j.env["PATH"] = filepath.Dir(j.env["ETUDE"]) + ":" + os.Getenv("PATH")
	log, err := j.try(recipe.Script[len(recipe.Script)-1])
	j.want(fmt.Sprint(err, log), "exit status 1", "slow    fibonacci  6/10")
	j.want(j.read(recipe.Artifacts.Reports.JUnit), `name="Practice score: 6/10"`, `<testcase classname="practice.fibonacci" name="speed"`)
}

func TestTheClassroom50Recipe(t *testing.T) {
	gradertest.Long(t)
	t.Parallel()
	gradertest.Need(t, "python3")
	j := newCIJob(t)
	j.pack()
	j.env["STAFF"], j.env["RECIPE"], j.env["CLASSROOM"] = t.TempDir(), recipes(t)["autograder.py"], "algorithms"
	j.run(`echo "$RECIPE" >"$STAFF/autograder.py"; mv .etude/course "$STAFF/pack"
		tar -c -C "$(dirname "$ETUDE")/.." bin/etude | gzip -1 >"$STAFF/etude.tar.gz"
		echo '{"score": 10}' >kept.json; ln -s kept.json result.json
		python3 "$STAFF/autograder.py"`)
	if bundle := gradertest.Must(os.Stat(j.env["STAFF"] + "/etude.tar.gz"))(t); bundle.Size() > 9<<20 {
		t.Errorf("etude packs to %d bytes, and Classroom 50 fetches 10 MiB with the pack", bundle.Size())
	}
	var result struct {
		Classroom string
		Score     int
	}
	if err := json.Unmarshal([]byte(j.read("result.json")), &result); err != nil || result.Score != 6 || result.Classroom != "algorithms" {
		t.Errorf("%v: %s", err, j.read("result.json"))
	}
	j.want(j.read("kept.json"), `{"score": 10}`)
}
