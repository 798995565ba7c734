#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image. Building the kit here leaves nothing to download later.
set -euo pipefail
if ! command -v javac >/dev/null || ! command -v mvn >/dev/null; then
  apt-get update
  apt-get install -y openjdk-17-jdk-headless maven
fi
sh /autograder/source/statekit/kit list
