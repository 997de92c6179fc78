name: Desktop

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      # The public data sets are not in the repository. Under CI=true their absence would be an error.
      CI: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - if: runner.os == 'Linux'
        # Ubuntu withholds the user namespaces that Chromium's sandbox needs.
        run: sudo apt-get update && sudo apt-get install -y ffmpeg xvfb && sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - if: runner.os == 'macOS'
        run: brew install ffmpeg
      - if: runner.os == 'Windows'
        run: choco install ffmpeg --no-progress
      - run: npm ci
      - if: runner.os == 'Linux'
        run: npm run test:install
      - name: Fetch Electron
        run: node -p "require('electron')"
      - name: Run the specs in Electron
        run: ${{ runner.os == 'Linux' && 'xvfb-run --auto-servernum' || '' }} npx playwright test
      - name: Build the installer
        run: npm run dist
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: "false"
      - uses: actions/upload-artifact@v4
        with:
          name: bandsight-${{ runner.os }}
          path: |
            dist/*.AppImage
            dist/*.exe
            dist/*.dmg
