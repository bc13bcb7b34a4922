name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # For the tests of Arm, of processors that lack a feature, of hunspell and of WebKit.
      - run: sudo apt-get update && sudo apt-get install --yes gcc-aarch64-linux-gnu qemu-user hunspell webkit2gtk-driver
      - run: .ci/run
