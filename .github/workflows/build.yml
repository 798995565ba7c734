name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        java: [17, 25]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - name: Lint
        if: runner.os == 'Linux' && matrix.java == 17
        run: mvn -B -ntp -Plint clean test-compile
      - run: mvn -B -ntp verify
      - name: The kit script
        if: runner.os != 'Windows'
        run: ./kit doctor && ./kit check 09 --solution
      - name: kit.cmd
        if: runner.os == 'Windows'
        shell: cmd
        run: call kit.cmd doctor && call kit.cmd check 09 --solution

  # Only the Linux runners can start Linux containers.
  kafka-in-docker:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: mvn -B -ntp test -pl test-support/kafka -Dtest=ContainerTest
      - name: The container's tests ran, and none was skipped
        run: grep -E '^Tests run. [1-9].*Skipped. 0,' test-support/kafka/target/surefire-reports/*ContainerTest.txt
      - name: Lesson 13 against the container
        run: mvn -B -ntp test -pl solutions -Dtest=KafkaPipelineTest -Dstatekit.kafka=container
