name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: apt-get update -qq && apt-get install -qq git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE" && .ci/run

  # Newer systems have other versions of the libraries that cuweld is built on.
  quickstart:
    runs-on: ubuntu-latest
    container: ${{ matrix.system }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        system: ["debian:13", "ubuntu:24.04"]
    steps:
      - uses: actions/checkout@v4
      - run: scripts/quickstart

  windows-wheel:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: scripts/build-wheel --windows packaged
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: packaged

  # The one job that has Microsoft's compiler and MSBuild. It has no GPU, so kernels are not run.
  windows:
    needs: windows-wheel
    runs-on: windows-2022
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        project: [--kind c, --kind cpp, --kind library, --sample device-link]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: Jimver/cuda-toolkit@v0.2.35
        with:
          cuda: 13.2.0
          method: network
          sub-packages: '["nvcc", "crt", "nvvm", "cudart", "thrust", "visual_studio_integration"]'
      - run: python -m pip install cuweld-*.whl
      - run: cuweld doctor
      - run: cuweld new demo ${{ matrix.project }}
      - run: cuweld add kernel -C demo "scale(float x[n], int n, float a)" --body "x[i] *= a;"
        if: startsWith(matrix.project, '--kind')
      - run: cmake --workflow --preset vs
        working-directory: demo
      - run: |
          call "%ProgramFiles%\Microsoft Visual Studio\2022\Enterprise\VC\Auxiliary\Build\vcvars64.bat"
          cmake --workflow --preset vs-ninja
        shell: cmd
        working-directory: demo
