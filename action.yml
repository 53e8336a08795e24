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
  render:
    description: true renders the pages that need JavaScript, and all renders every page. The runner needs Chrome
    default: "false"
  args:
    description: Further flags of `crawlcontract scan`, separated by white space

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.15"
        update-environment: false

    - id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        EXTRA: ${{ inputs.render != 'false' && '[render]' || '' }}
      run: |
        # In a container, or on a self-hosted runner, this Python does not find its own library.
        export LD_LIBRARY_PATH="$(dirname "$PYTHON")/../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -m venv "$RUNNER_TEMP/crawlcontract"
        "$RUNNER_TEMP/crawlcontract/bin/pip" install -q -c "$GITHUB_ACTION_PATH/requirements.lock" "$GITHUB_ACTION_PATH$EXTRA"
        mkdir -p "$RUNNER_TEMP/crawlcontract-bin"
        printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' \
          "$LD_LIBRARY_PATH" "$RUNNER_TEMP/crawlcontract/bin/crawlcontract" > "$RUNNER_TEMP/crawlcontract-bin/crawlcontract"
        chmod +x "$RUNNER_TEMP/crawlcontract-bin/crawlcontract"
        echo "$RUNNER_TEMP/crawlcontract-bin" >> "$GITHUB_PATH"

    # Inputs pass through the environment, so that none can run as shell code.
    - id: scan
      shell: bash
      env:
        SOURCE: ${{ inputs.source }}
        PUBLIC_ORIGIN: ${{ inputs.public-origin }}
        BASELINE: ${{ inputs.baseline }}
        SNAPSHOT: ${{ inputs.snapshot }}
        RENDER: ${{ inputs.render }}
        ARGS: ${{ inputs.args }}
      run: |
        read -r -a flags <<< "${ARGS//$'\n'/ }"
        if [ -n "$PUBLIC_ORIGIN" ]; then
          flags+=(--public-origin "$PUBLIC_ORIGIN")
        fi
        case "$RENDER" in
          true) flags+=(--render) ;;
          all) flags+=(--render-all) ;;
        esac
        if [ -f "$BASELINE" ]; then
          flags+=(--baseline "$BASELINE" --fail-on-new)
        elif [ -n "$BASELINE" ]; then
          echo "::warning title=crawlcontract::There is no baseline, so every finding counts and lost pages go unnoticed."
        fi
        crawlcontract scan --snapshot "$SNAPSHOT" --format terminal,github "${flags[@]}" -- "$SOURCE"
