name: Packages

on:
  pull_request:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: ./dev.sh package
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages/synclint*

  # The oldest system that the tarball supports, with no LLVM 22 and no CUDA.
  action:
    needs: build
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: mv synclint-*.tar.gz synclint.tar.gz
      - uses: ./
        with:
          package: synclint.tar.gz
          paths: test/Inputs/clean.cu

  release:
    if: github.ref_type == 'tag'
    needs: action
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes ./*.deb ./*.tar.gz ./*.whl
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
