# Asks the newest hosts about every layout, and fails if an answer differs from the recorded one.
name: Hosts

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  drift:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # The hosts get an empty environment, and so look for node only in the system's folders.
      - run: sudo ln -sf "$(command -v node)" /usr/local/bin/node
      # Ubuntu otherwise forbids the namespace that keeps them off the network.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: python3 -B conformance/record.py --check --newest
      - if: ${{ !cancelled() }}
        run: python3 -B conformance/manifests.py --check --newest
      - if: ${{ !cancelled() }}
        run: cargo build --locked && python3 -B conformance/repairs.py --newest target/debug/skilltop
