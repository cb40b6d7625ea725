# Keeps generated/ true to the measurements, and on request measures afresh.
name: regenerate

on:
  pull_request:
    paths: ["db/**", "generated/**", "kernels/**", "tools/**", "scripts/**"]
  workflow_dispatch:
    inputs:
      max-slowdown:
        description: How much slower a selection may become
        default: 3%
      max-smem-growth:
        description: How much more shared memory a selection may take
        default: 0%

permissions:
  contents: read

jobs:
  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: scripts/regenerate --check

  measure:
    # Only on request, since a pull request's code must not reach a self-hosted runner.
    if: github.event_name == 'workflow_dispatch'
    runs-on: [self-hosted, linux, gpu]
    timeout-minutes: 360
    concurrency: fftune-gpu
    permissions:
      actions: write
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - name: Sweep, and gate on the diff
        env:
          MAX_SLOWDOWN: ${{ inputs.max-slowdown }}
          MAX_SMEM_GROWTH: ${{ inputs.max-smem-growth }}
        shell: bash
        run: |
          scripts/regenerate --measure --max-slowdown "$MAX_SLOWDOWN" --max-smem-growth "$MAX_SMEM_GROWTH" |
            tee "$RUNNER_TEMP/regenerate.txt"
      - name: Keep the database, also of a sweep that failed the gate
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: regenerate-db
          path: build/regenerate.db
      - name: Propose the new records
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          branch=regenerate-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT
          git switch --create "$branch"
          git add db/measurements generated
          git -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR@users.noreply.github.com" \
            commit --message "Measure the shipped records afresh"
          git push origin "$branch"
          { echo '```'; tail --bytes 60000 "$RUNNER_TEMP/regenerate.txt"; echo '```'; } |
            gh pr create --base "$GITHUB_REF_NAME" --head "$branch" --title "Measure the shipped records afresh" --body-file -
          # What this token pushes or opens starts no workflow. A dispatch does, and its checks go to the branch's commit.
          gh workflow run ci.yml --ref "$branch"
