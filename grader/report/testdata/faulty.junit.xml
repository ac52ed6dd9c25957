<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Not graded: a fault of etude or the course" tests="5" failures="0" errors="2" skipped="0">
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
  <testsuite name="change" tests="2" failures="0" errors="2" skipped="0">
    <properties>
      <property name="verdict" value="error"></property>
      <property name="max" value="10"></property>
    </properties>
    <testcase classname="change" name="correctness" file="exercises/change/change.go" time="0.000">
      <error message="the checker crashed" type="error">error   change  not graded&#xA;the checker crashed</error>
    </testcase>
    <testcase classname="change" name="speed" file="exercises/change/change.go" time="0.000">
      <error message="the checker crashed" type="error">error   change  not graded&#xA;the checker crashed</error>
    </testcase>
  </testsuite>
</testsuites>
