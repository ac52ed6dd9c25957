package bench

// A language has what the benchmark must know of one of etude's.
type language struct {
	name, title            string
	needs                  string // a program
	onlyPrograms, hasTests bool
	// peer is a shell command that tests the functions, objects and tests in its folder and below.
	peer       string
	peerCaches bool
	// build and run are the peer's commands for a program.
	build, run string
	// change is a declaration with a number in it, which keeps every cache from answering for a solution.
	change      string
	endlessLoop string // a solution of fibonacci
	// Of the class of 200, one in so many is graded.
	classScale int
}

var languages = []language{
	{
		name: "go", title: "Go", needs: "go", hasTests: true,
		peer: "go test ./...", peerCaches: true, build: "go build -o program", run: "./program",
		change:      "var Changed%d = %[1]d",
		endlessLoop: "package fibonacci\nfunc Fibonacci(n int) int {\n\tsum := 0\n\tfor i := 0; i < n; {\n\t\tsum += i\n\t}\n\treturn sum\n}\n",
		classScale:  4,
	},
	{
		name: "python", title: "Python", needs: "pytest", hasTests: true,
		peer: "pytest -q --continue-on-collection-errors", build: "true", run: "python3 *.py",
		change:      "CHANGED = %d",
		endlessLoop: "def fibonacci(n):\n    total = i = 0\n    while i < n:\n        total += i\n    return total\n",
		classScale:  4,
	},
	{
		name: "java", title: "Java", needs: "javac",
		peer: javaPeer, build: "javac -d classes *.java", run: "java -cp classes $(basename *.java .java)",
		change: "class Changed%d {}",
		endlessLoop: "class Fibonacci {\n    static long fibonacci(int n) {\n        long sum = 0;\n        int i = 0;\n" +
			"        while (i < n) {\n            sum += i;\n        }\n        return sum;\n    }\n}\n",
		classScale: 10,
	},
	{name: "c", title: "C", needs: "gcc", onlyPrograms: true, build: "gcc -O2 *.c", run: "./a.out", change: "int changed%d;"},
	{name: "cpp", title: "C++", needs: "g++", onlyPrograms: true, build: "g++ -O2 *.cpp", run: "./a.out", change: "int changed%d;"},
}
