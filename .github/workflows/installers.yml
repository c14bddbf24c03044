name: Installers

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install what Qt needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          python -c "from citex_gui.gui.system import *; print(*(QT_LIBRARIES | X11_LIBRARIES).values())" |
            xargs sudo apt-get install -y
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: choco install innosetup --no-progress
      - run: pip install ".[installer]"
      - run: python installer/build.py
      - name: Install the package and try it
        if: runner.os == 'Linux'
        run: sudo bash installer/linux/try-deb.sh dist/*.deb
      - name: Run the installer and try the program
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process -Wait (Get-Item dist/*-setup.exe).FullName -ArgumentList '/VERYSILENT', '/SUPPRESSMSGBOXES'
          bash installer/smoke-test.sh "$env:LOCALAPPDATA/Programs/Citex"
      - name: Mount the image and try the program
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/citex"
          bash installer/smoke-test.sh "$RUNNER_TEMP/citex/Citex.app/Contents/MacOS"
      - uses: actions/upload-artifact@v4
        with:
          name: citex-${{ runner.os }}
          path: dist/*
