#!/usr/bin/env bash
# Pins pyproject.toml's dependencies, with hashes, for every platform. Needs uv.
set -euo pipefail
cd "$(dirname "$0")/.."
pin() { uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate pyproject.toml "$@"; }
pin --group test -o requirements/test.txt
pin --constraint requirements/test.txt -o requirements/build.txt
