# For a directory's repository, as .github/workflows/confcrawl.yml: it crawls nightly, and opens a pull request.
# confcrawl's docs/how-to/deploy.md lists the repository variables that it needs.
name: confcrawl

on:
  schedule:
    - cron: "43 2 * * *"
  workflow_dispatch:
    inputs:
      afresh:
        description: Start with an empty database, as on the first run
        type: boolean
      accept:
        description: Held readings to accept, such as 12 13
      reject:
        description: Held readings to reject

# One run at a time, since each starts from the state that the last one left.
concurrency: confcrawl

permissions: {}

defaults:
  run:
    shell: bash

env:
  SOURCE_URL: ${{ vars.CONFCRAWL_SOURCE_URL }}
  SOURCE_REF: ${{ vars.CONFCRAWL_SOURCE_REF }}
  FILES: ${{ vars.CONFCRAWL_FILES }}
  CONFCRAWL_CONTACT: ${{ vars.CONFCRAWL_CONTACT }}
  CONFCRAWL_SETTINGS: ${{ vars.CONFCRAWL_SETTINGS }}

jobs:
  # GitHub turns a schedule off after 60 days without activity, and the saved state would then expire.
  stay-enabled:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      actions: write
    steps:
      - name: Enable this workflow anew
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          file=${GITHUB_WORKFLOW_REF%%@*}
          gh api --method PUT "repos/$GITHUB_REPOSITORY/actions/workflows/${file##*/}/enable"

  # This job runs strangers' scripts in a browser, so its token can write nothing.
  crawl:
    runs-on: ubuntu-24.04 # has PostgreSQL's programs, for the private cluster
    timeout-minutes: 150
    permissions:
      actions: read
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install confcrawl
        run: |
          : "${SOURCE_URL:?set the variable CONFCRAWL_SOURCE_URL}" "${FILES:?set the variable CONFCRAWL_FILES}"
          git init --quiet "$RUNNER_TEMP/source"
          cd "$RUNNER_TEMP/source"
          git fetch --quiet --depth 1 "$SOURCE_URL" "${SOURCE_REF:-HEAD}"
          git checkout --quiet FETCH_HEAD
          python -m pip install --quiet -c constraints.txt .

      - name: Install Chromium and Tesseract
        working-directory: ${{ runner.temp }}
        run: |
          python -m playwright install --with-deps --only-shell chromium
          sudo apt-get install -y -qq --no-install-recommends tesseract-ocr
          # Ubuntu otherwise denies Chromium the user namespace for its sandbox.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      # The state is an artifact, since a cache may be evicted at any time.
      - name: Restore the state
        id: restore
        env:
          AFRESH: ${{ inputs.afresh }}
          GH_TOKEN: ${{ github.token }}
        run: |
          [ "$AFRESH" != true ] || exit 0
          # A fork's pull request can upload an artifact of any name, so only this branch's own count.
          run=$(gh api "repos/$GITHUB_REPOSITORY/actions/artifacts?name=confcrawl-state&per_page=100" --jq '
            [.artifacts[] | select(.expired | not) | .workflow_run
              | select(.head_repository_id == .repository_id and .head_branch == env.GITHUB_REF_NAME) | .id]
            | max // empty')
          if [ -z "$run" ]; then
            echo "::error::There is no saved state. To begin, run this workflow by hand with an empty database."
            exit 1
          fi
          gh run download "$run" --name confcrawl-state --dir "$RUNNER_TEMP/restored"
          confcrawl db restore "$RUNNER_TEMP/restored/state.dump.gz"

      - name: Import the files
        run: |
          status=0
          confcrawl import "$FILES" || status=$?
          [ "$status" = 2 ] || exit "$status"
          echo "::warning::Some entries could not be imported. The log names them."

      - name: Settle held readings
        if: inputs.accept || inputs.reject
        env:
          ACCEPT: ${{ inputs.accept }}
          REJECT: ${{ inputs.reject }}
        run: |
          read -ra accepted <<<"$ACCEPT"
          read -ra rejected <<<"$REJECT"
          [ -z "$ACCEPT" ] || confcrawl review accept "${accepted[@]}"
          [ -z "$REJECT" ] || confcrawl review reject "${rejected[@]}"

      - name: Crawl
        timeout-minutes: 120 # under the job's, to leave time for saving
        run: confcrawl crawl --due

      # Also after a failed crawl, but never an empty database in place of one that could not be restored.
      - name: Dump the state
        id: dump
        if: ${{ !cancelled() && steps.restore.outcome == 'success' }}
        run: |
          confcrawl db dump "$RUNNER_TEMP/state.dump.gz"
          # Indented, so that a site's words are not taken for Markdown. Its status only repeats the crawl's.
          confcrawl report | sed 's/^/    /' >>"$GITHUB_STEP_SUMMARY" || true
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && steps.dump.outcome == 'success' }}
        with:
          name: confcrawl-state
          path: ${{ runner.temp }}/state.dump.gz
          if-no-files-found: error
          overwrite: true

  # Only after a healthy crawl. It visits no site.
  propose:
    needs: crawl
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      pull-requests: write
    env:
      BRANCH: confcrawl/${{ github.ref_name }}
      TITLE: Update dates from the conferences' own sites
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install confcrawl
        run: |
          git init --quiet "$RUNNER_TEMP/source"
          cd "$RUNNER_TEMP/source"
          git fetch --quiet --depth 1 "$SOURCE_URL" "${SOURCE_REF:-HEAD}"
          git checkout --quiet FETCH_HEAD
          python -m pip install --quiet -c constraints.txt .

      - uses: actions/download-artifact@v7
        with:
          name: confcrawl-state
          path: ${{ runner.temp }}/restored

      # An open pull request is added to: on a new branch, sync would take its edits for turned down.
      - name: Choose the branch
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          open=$(gh pr list --head "$BRANCH" --state open --json number,isCrossRepository \
            --jq 'map(select(.isCrossRepository | not))[0].number // empty')
          echo "OPEN=$open" >>"$GITHUB_ENV"
          start=$GITHUB_REF_NAME
          [ -z "$open" ] || start=$BRANCH
          git fetch --quiet --depth 1 origin "refs/heads/$start"
          git switch --quiet --force-create "$BRANCH" FETCH_HEAD

      - name: Edit the files
        run: |
          confcrawl db restore "$RUNNER_TEMP/restored/state.dump.gz"
          confcrawl sync "$FILES" --pull-request >"$RUNNER_TEMP/proof.md"
          [ -s "$RUNNER_TEMP/proof.md" ] || exit 0
          confcrawl db dump "$RUNNER_TEMP/state.dump.gz"
          cat "$RUNNER_TEMP/proof.md" >>"$GITHUB_STEP_SUMMARY"
          echo "EDITED=true" >>"$GITHUB_ENV"

      # The proof quotes the sites, so it is only ever passed as a file.
      - name: Open or add to the pull request
        if: env.EDITED
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          body=$RUNNER_TEMP/body.md
          # GitHub takes at most 65,536 characters.
          LC_ALL=C awk '(size += length + 1) > 60000 { print "\nThe rest is in the summary of the run."; exit } 1' \
            "$RUNNER_TEMP/proof.md" >"$body"
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --quiet --all --message "$TITLE"
          if [ -n "$OPEN" ]; then
            git push --quiet origin "$BRANCH"
            gh pr comment "$OPEN" --body-file "$body" || echo "::warning::The proof is only in the summary of the run."
          else
            git push --quiet --force origin "$BRANCH"
            gh pr create --head "$BRANCH" --base "$GITHUB_REF_NAME" --title "$TITLE" --body-file "$body"
          fi

      # Edits are remembered as offered only once they are in a pull request. Else the next night offers them.
      - uses: actions/upload-artifact@v6
        if: env.EDITED
        with:
          name: confcrawl-state
          path: ${{ runner.temp }}/state.dump.gz
          if-no-files-found: error
          overwrite: true
