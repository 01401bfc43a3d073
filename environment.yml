# The compilers and runtimes that ./dev installs in .env/. After a change, run `./dev lock`.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - actionlint=1.7.12
  - c-compiler=2.0.0
  - emscripten=4.0.9
  - nodejs=26.10.0
  - pip=26.2.1
  - python=3.13.16
  - rust=1.93.1
  - rust-std-wasm32-unknown-emscripten=1.93.1
  - rust-std-wasm32-unknown-unknown=1.93.1
  - shellcheck=0.11.0
  - uv=0.12.21
