name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - name: Test
        run: |
          pip install -c requirements.lock -e '.[dev]'
          pytest
      - name: Build
        run: |
          test "crawlcontract, version ${GITHUB_REF_NAME#v}" = "$(crawlcontract --version)"
          pip wheel --no-deps -w dist .
          cd dist
          sha256sum -- *.whl > SHA256SUMS
      - uses: actions/upload-artifact@v6
        with:
          name: dist
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      attestations: write
      contents: write
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: dist
          path: dist
      - uses: actions/attest-build-provenance@v3
        with:
          subject-path: dist/*.whl
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
