name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: sdist-and-npm-package
          path: |
            dist/*.tar.gz
            dist/*.tgz
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      # The tests read their cases byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: "2_28"
      - run: pip install dist/*.whl pytest mpmath numpy
      - run: pytest --quiet --ignore tests/native
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl

  pyodide:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { pyodide: 0.29.5, python: "3.13" }
          - { pyodide: 314.0.8, python: "3.14" }
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip install --constraint locks/pypi.txt pyodide-build
      - run: pyodide xbuildenv install ${{ matrix.pyodide }}
      - run: pyodide xbuildenv install-emscripten
      - name: Install the Rust that environment.yml pins
        run: |
          version=$(sed -n 's/^  - rust=//p' environment.yml)
          rustup toolchain install "$version" --profile minimal --target wasm32-unknown-emscripten
          echo "RUSTUP_TOOLCHAIN=$version" >> "$GITHUB_ENV"
      - run: pyodide build
        env:
          # Replaces Pyodide 0.29's flags, whose -Z options a stable Rust refuses.
          CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS: -C link-arg=-sSIDE_MODULE=2
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-pyodide-${{ matrix.pyodide }}
          path: dist/*.whl

  page:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
