<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Score: 26/50" tests="13" failures="6" errors="0" skipped="0">
  <testsuite name="stairs" tests="3" failures="0" errors="0" skipped="0">
    <properties>
      <property name="verdict" value="pass"></property>
      <property name="max" value="10"></property>
      <property name="score" value="10"></property>
    </properties>
    <testcase classname="stairs" name="examples" file="exercises/stairs/stairs.go" time="0.002"></testcase>
    <testcase classname="stairs" name="correctness" file="exercises/stairs/stairs.go" time="0.000"></testcase>
    <testcase classname="stairs" name="speed" file="exercises/stairs/stairs.go" time="0.000"></testcase>
  </testsuite>
  <testsuite name="fibonacci" tests="3" failures="1" errors="0" skipped="0">
    <properties>
      <property name="verdict" value="slow"></property>
      <property name="max" value="10"></property>
      <property name="score" value="6"></property>
    </properties>
    <testcase classname="fibonacci" name="examples" file="exercises/fibonacci/fibonacci.go" time="0.002"></testcase>
    <testcase classname="fibonacci" name="correctness" file="exercises/fibonacci/fibonacci.go" time="0.000"></testcase>
    <testcase classname="fibonacci" name="speed" file="exercises/fibonacci/fibonacci.go" time="1.240">
      <failure message="size 90: stopped after 10,000 steps; the reference needs 91" type="slow">slow    fibonacci  6/10&#xA;✓ correctness  6/6&#xA;✗ speed        0/4&#xA;    size 90: stopped after 10,000 steps; the reference needs 91&#xA;&#xA;→ Fibonacci(2) was computed 2,584 times. Keep its result.</failure>
    </testcase>
  </testsuite>
  <testsuite name="change" tests="3" failures="1" errors="0" skipped="0">
    <properties>
      <property name="verdict" value="crash"></property>
      <property name="max" value="10"></property>
      <property name="score" value="10"></property>
    </properties>
    <testcase classname="change" name="examples" file="exercises/change/change.go" time="0.000">
      <failure message="example 1: index out of range" type="crash">crash   change  10/10&#xA;✓ correctness  6/6&#xA;✓ speed        4/4&#xA;&#xA;example 1: crash&#xA;  call    Change([]int{1}, 6)&#xA;  change.go:7&#xA;      return coins[1]&#xA;  printed&#xA;    100% &lt;b&gt;done&lt;/b&gt;&#xA;    ::error::forged&#xA;    then ##&#91;error]forged</failure>
    </testcase>
    <testcase classname="change" name="correctness" file="exercises/change/change.go" time="0.000"></testcase>
    <testcase classname="change" name="speed" file="exercises/change/change.go" time="0.000"></testcase>
  </testsuite>
  <testsuite name="maze" tests="2" failures="2" errors="0" skipped="0">
    <properties>
      <property name="verdict" value="build"></property>
      <property name="max" value="10"></property>
      <property name="score" value="0"></property>
    </properties>
    <testcase classname="maze" name="correctness" file="exercises/maze/maze.go" time="0.000">
      <failure message="line 4: undefined: memo" type="build">build   maze  0/10&#xA;maze.go:4:9: undefined: memo&#xA;    return memo[n]&#xA;           ^</failure>
    </testcase>
    <testcase classname="maze" name="speed" file="exercises/maze/maze.go" time="0.000">
      <failure message="line 4: undefined: memo" type="build">build   maze  0/10&#xA;maze.go:4:9: undefined: memo&#xA;    return memo[n]&#xA;           ^</failure>
    </testcase>
  </testsuite>
  <testsuite name="sudoku" tests="2" failures="2" errors="0" skipped="0">
    <properties>
      <property name="verdict" value="missing"></property>
      <property name="max" value="10"></property>
      <property name="score" value="0"></property>
    </properties>
    <testcase classname="sudoku" name="correctness" file="exercises/sudoku/sudoku.go" time="0.000">
      <failure message="there is no exercises/sudoku/sudoku.go" type="missing">missing sudoku  0/10&#xA;there is no exercises/sudoku/sudoku.go</failure>
    </testcase>
    <testcase classname="sudoku" name="speed" file="exercises/sudoku/sudoku.go" time="0.000">
      <failure message="there is no exercises/sudoku/sudoku.go" type="missing">missing sudoku  0/10&#xA;there is no exercises/sudoku/sudoku.go</failure>
    </testcase>
  </testsuite>
</testsuites>
