# Copy this to .github/workflows/grade.yml in the learners' repositories. docs/grading.md explains it.
name: Grade
on: push
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          path: submission
          persist-credentials: false
      # The checks come from the instructor's handout, never from the push.
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.STATEKIT_REPOSITORY }}
          token: ${{ secrets.STATEKIT_TOKEN || github.token }}
          path: trusted
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
          cache-dependency-path: trusted/**/pom.xml
      - name: Install the sandbox
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Grade
        env:
          SEED: ${{ secrets.STATEKIT_SEED }}
        run: sh trusted/kit grade submission --out grades --seed "${SEED:-1}"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: grades/submission
      - name: Fail the run unless every started lesson passes
        run: |
          if grep -vE '^submission,exercise,|,(passed|not-started),' grades/grades.csv; then exit 1; fi
          grep -q ',passed,' grades/grades.csv
