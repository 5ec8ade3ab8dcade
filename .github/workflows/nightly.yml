name: nightly

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

# Two runs at once would fork the shards' state.
concurrency: nightly

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 350
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      STATE: state/shard-${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v7
      - name: Restore last night's state
        uses: actions/cache/restore@v5
        with:
          path: ${{ env.STATE }}
          key: state-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: state-${{ matrix.shard }}-
      - name: Fuzz
        timeout-minutes: 330
        run: make nightly STATE="$STATE" TIME=2h LIBFUZZER_SECONDS=600 SHARD=${{ matrix.shard }}/${{ strategy.job-total }}
      - name: Keep the state for tomorrow
        if: always()
        uses: actions/cache/save@v5
        with:
          path: ${{ env.STATE }}
          key: state-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Gather the new fixtures
        if: always()
        run: |
          mkdir -p found
          git ls-files -z --others fixtures | xargs -0 -r cp --parents -t found
          if [ -d "$STATE/libfuzzer/crashes" ]; then cp -r "$STATE/libfuzzer/crashes" found; fi
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: new-fixtures-${{ matrix.shard }}
          path: found
          if-no-files-found: ignore
          overwrite: true
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: state-${{ matrix.shard }}
          path: ${{ env.STATE }}/state.json
          overwrite: true

  report:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: state-*
          path: shards
      - run: cargo run --release --locked -- report shards/* --html report.html --junit junit.xml
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: report
          path: |
            report.html
            junit.xml
          overwrite: true
