name: crawlcontract
description: Prove that a site's sitemaps, robots.txt, canonicals, hreflang, redirects and links agree
branding:
  icon: check-circle
  color: green

inputs:
  source:
    description: The build directory, or the URL of a preview
    required: true
  public-origin:
    description: The published address, with its base path if it has one
  baseline:
    description: The last release's snapshot. If that file exists, only new findings fail
  snapshot:
    description: Where to store this scan
    default: crawlcontract.duckdb
  args:
    description: Further flags of `crawlcontract scan`, separated by white space

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.11"
        update-environment: false

    - id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/crawlcontract"
        "$RUNNER_TEMP/crawlcontract/bin/pip" install -q -c "$GITHUB_ACTION_PATH/requirements.lock" "$GITHUB_ACTION_PATH"
        mkdir -p "$RUNNER_TEMP/crawlcontract-bin"
        ln -sf "$RUNNER_TEMP/crawlcontract/bin/crawlcontract" "$RUNNER_TEMP/crawlcontract-bin/"
        echo "$RUNNER_TEMP/crawlcontract-bin" >> "$GITHUB_PATH"

    # Inputs pass through the environment, so that none can run as shell code.
    - id: scan
      shell: bash
      env:
        SOURCE: ${{ inputs.source }}
        PUBLIC_ORIGIN: ${{ inputs.public-origin }}
        BASELINE: ${{ inputs.baseline }}
        SNAPSHOT: ${{ inputs.snapshot }}
        ARGS: ${{ inputs.args }}
      run: |
        read -r -a flags <<< "${ARGS//$'\n'/ }"
        if [ -n "$PUBLIC_ORIGIN" ]; then
          flags+=(--public-origin "$PUBLIC_ORIGIN")
        fi
        if [ -f "$BASELINE" ]; then
          flags+=(--baseline "$BASELINE" --fail-on-new)
        elif [ -n "$BASELINE" ]; then
          echo "::warning title=crawlcontract::There is no baseline, so every finding counts and lost pages go unnoticed."
        fi
        crawlcontract scan --snapshot "$SNAPSHOT" --format terminal,github "${flags[@]}" -- "$SOURCE"
