<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Practice score: 6/10" tests="5" failures="1" errors="0" skipped="2">
  <testsuite name="fibonacci" tests="3" failures="1" errors="0" skipped="0">
    <properties>
      <property name="verdict" value="slow"></property>
      <property name="max" value="10"></property>
      <property name="score" value="6"></property>
    </properties>
    <testcase classname="practice.fibonacci" name="examples" file="exercises/fibonacci/fibonacci.go" time="0.002"></testcase>
    <testcase classname="practice.fibonacci" name="correctness" file="exercises/fibonacci/fibonacci.go" time="0.000"></testcase>
    <testcase classname="practice.fibonacci" name="speed" file="exercises/fibonacci/fibonacci.go" time="1.240">
      <failure message="size 90: stopped after 10,000 steps; the reference needs 91" type="slow">slow    fibonacci  6/10&#xA;✓ correctness  6/6&#xA;✗ speed        0/4&#xA;    size 90: stopped after 10,000 steps; the reference needs 91&#xA;&#xA;→ Fibonacci(2) was computed 2,584 times. Keep its result.</failure>
    </testcase>
  </testsuite>
  <testsuite name="stack" tests="1" failures="0" errors="0" skipped="1">
    <properties>
      <property name="left_out" value="true"></property>
    </properties>
    <testcase classname="practice.stack" name="left out">
      <skipped message="Left out: its tests share a process with the solution, and --allow-tests was not given.">Left out: its tests share a process with the solution, and --allow-tests was not given.</skipped>
    </testcase>
  </testsuite>
  <testsuite name="queue" tests="1" failures="0" errors="0" skipped="1">
    <properties>
      <property name="left_out" value="true"></property>
    </properties>
    <testcase classname="practice.queue" name="left out">
      <skipped message="Left out: its tests share a process with the solution, and --allow-tests was not given.">Left out: its tests share a process with the solution, and --allow-tests was not given.</skipped>
    </testcase>
  </testsuite>
</testsuites>
