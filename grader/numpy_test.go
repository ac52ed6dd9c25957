package grader_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/etude/grader/gradertest"
)

const numpyCourse = `
-- exercises/course.toml --
format = 1
title = "Arrays"
languages = ["python"]
-- exercises/turn/exercise.toml --
title = "Turn"
signature = "def turn(a: np.ndarray) -> np.ndarray"
packages = ["numpy"]
limits = { memory = "16MiB" }
example = [{ call = "turn([[1, 2], [3, 4]])", returns = "[[0.5, 1.5], [1, 2]]" }]
-- exercises/turn/README.md --
Transpose and halve.
-- exercises/turn/turn.py --
def turn(a):
    raise NotImplementedError
-- exercises/turn/hidden/tests.toml --
group = [{ name = "all", points = 10, sizes = [1, 3] }]
-- exercises/turn/hidden/generate.py --
import numpy as np

def generate(size, rng):
    return np.random.rand(size, 2)
-- reference/turn/turn.py --
def turn(a):
    return a.T / 2
-- exercises/scale/exercise.toml --
title = "Scale"
signature = "def scale(rows: list[list[int]]) -> tuple[list[list[float]], int, bool, float]"
packages = ["numpy"]
limits = { memory = "16MiB" }

[[example]]
call = "scale([[1, 2], [3, 4]])"
returns = "([[0.5, 1.0], [1.5, 2.0]], 10, True, 2.5)"
-- exercises/scale/README.md --
Return the halves, the sum, whether all are positive, and the mean.
-- exercises/scale/scale.py --
def scale(rows):
    raise NotImplementedError
-- exercises/scale/hidden/tests.toml --
[[group]]
name = "speed"
points = 10
speed = true
sizes = [2, 64]
-- exercises/scale/hidden/generate.py --
import numpy as np

def generate(size, rng):
    return np.random.randint(-9, 9, (size, size))
-- reference/scale/scale.py --
import numpy as np

def scale(rows):
    a = np.array(rows)
    a += 0 * (a[:, ::-1] @ np.linalg.matrix_power(a, 2))
    assert len(a) and a[0, 0] in a[0] and max(a[0]) >= min(sorted(a[0])) and f"{a}" and (a.astype(float) @ a.T).any()
    return a / 2, sum(a.flat), (a > 0).all(), np.float32(a.mean())
-- reference/scale/attempts.toml --
[[attempt]]
name = "plain"
verdict = "wrong"

[[attempt]]
name = "greedy"
verdict = "memory"
-- reference/scale/plain/scale.py --
import numpy as np

def scale(rows):
    return np.array(rows).ravel() / 2, 10, True, 2.5
-- reference/scale/greedy/scale.py --
import numpy as np

def scale(rows):
    return np.ones(1 << 30)
`

// TestNumpy tries each Python of ETUDE_TEST_NUMPY, or else the one on PATH.
func TestNumpy(t *testing.T) {
	t.Parallel()
	pythons := filepath.SplitList(os.Getenv("ETUDE_TEST_NUMPY"))
	if len(pythons) == 0 {
		pythons = []string{"python3"}
	}
	for _, python := range pythons {
		t.Run(python, func(t *testing.T) {
			t.Parallel()
			if exec.Command(python, "-c", "import numpy").Run() != nil && !gradertest.All() {
				t.Skip("numpy is not installed")
			}
			verify := exec.Command(gradertest.Binary(t), "verify")
			verify.Dir, verify.Env = gradertest.Dir(t, gradertest.Files(numpyCourse)), append(os.Environ(), "ETUDE_PYTHON="+python)
			if told, err := verify.CombinedOutput(); err != nil || !strings.Contains(string(told), "scale") {
				t.Errorf("%v\n%s", err, told)
			}
			const solution = "def turn(a):\n    t = a.T / 2\n    t[0, 1] = 9\n    return t\n"
			show := exec.Command(gradertest.Binary(t), "show", "turn", "--in-place")
			show.Dir, show.Env = verify.Dir, verify.Env
			if err := os.WriteFile(filepath.Join(show.Dir, "exercises/turn/turn.py"), []byte(solution), 0o644); err != nil {
				t.Fatal(err)
			}
			if told, err := show.CombinedOutput(); err != nil || !strings.Contains(string(told), "\n0  0.5  9.0\n1  1.0  2.0\n") {
				t.Errorf("the array is not drawn: %v\n%s", err, told)
			}
		})
	}
}
