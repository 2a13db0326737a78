# A tag such as v0.2.0 publishes the programs and the site. Run by hand on a branch, it only tests and builds.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  program:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    # Linux is built on Debian 12, so that Raspberry Pi OS has a new enough C library.
    container: ${{ matrix.container }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: windows-x86-64
            target: x86_64-pc-windows-msvc
            runner: windows-2025
          - name: windows-arm64
            target: aarch64-pc-windows-msvc
            runner: windows-11-arm
          - name: macos-x86-64
            target: x86_64-apple-darwin
            runner: macos-15-intel
          - name: macos-arm64
            target: aarch64-apple-darwin
            runner: macos-15
          - name: linux-x86-64
            target: x86_64-unknown-linux-gnu
            runner: ubuntu-24.04
            container: rust:1.95.0-bookworm
          - name: linux-arm64
            target: aarch64-unknown-linux-gnu
            runner: ubuntu-24.04-arm
            container: rust:1.95.0-bookworm
          - name: linux-arm32
            target: armv7-unknown-linux-gnueabihf
            runner: ubuntu-24.04
            container: rust:1.95.0-bookworm
            cross-compiler: gcc-arm-linux-gnueabihf
    env:
      TARGET: ${{ matrix.target }}
      FOLDER: sanmoku-${{ matrix.name }}
      CARGO_TARGET_ARMV7_UNKNOWN_LINUX_GNUEABIHF_LINKER: arm-linux-gnueabihf-gcc
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET" --no-self-update
      - name: Install a cross-compiler
        if: matrix.cross-compiler
        env:
          COMPILER: ${{ matrix.cross-compiler }}
        run: apt-get update && apt-get install -y "$COMPILER"
      - name: Build in the C runtime, which a school's computer may lack
        if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >>"$GITHUB_ENV"
      - name: Test
        if: ${{ !matrix.cross-compiler }}
        run: cargo test --locked --no-fail-fast --target "$TARGET"
      - name: Build
        run: cargo build --locked --release --target "$TARGET"
      - name: Pack
        run: |
          mkdir "$FOLDER" dist
          cp -R README.md README.ja.md LICENSE THIRD-PARTY-LICENSES.txt docs "$FOLDER"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/sanmoku.exe" "$FOLDER"
            7z a "dist/$FOLDER.zip" "$FOLDER"
          else
            cp "target/$TARGET/release/sanmoku" "$FOLDER"
            tar -czf "dist/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v5
        with:
          name: sanmoku-${{ matrix.name }}
          path: dist
          if-no-files-found: error

  site:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown --no-self-update
      - name: Build
        run: cargo xtask web
      - name: Check the list of licences
        run: .ci/licences/collect --check
      - name: Pack
        run: |
          mkdir dist
          zip --junk-paths dist/sanmoku-web.zip target/web/*
      - uses: actions/upload-artifact@v5
        with:
          name: sanmoku-web
          path: dist
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/web

  release:
    if: github.ref_type == 'tag'
    needs: [program, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: sanmoku-*
          merge-multiple: true
      - name: Publish the downloads
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum sanmoku-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes sanmoku-* SHA256SUMS

  pages:
    if: github.ref_type == 'tag'
    needs: [program, site]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
