name: Desktop

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      # The public data sets are not in the repository. Under CI=true their absence would be an error.
      CI: "1"
      ON_SCREEN: ${{ matrix.os == 'ubuntu-latest' && 'xvfb-run -a -s "-screen 0 1920x1080x24"' || '' }}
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

      - name: Build the installer
        run: npm run dist
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: "false"
      - uses: actions/upload-artifact@v4
        with:
          name: bandsight-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/Bandsight-*.AppImage
            dist/Bandsight-*.exe
            dist/Bandsight-*.dmg

      # Each is put outside the checkout, where it cannot borrow a package that it lacks.
      - name: Install on Linux
        if: runner.os == 'Linux'
        run: |
          install dist/Bandsight-*.AppImage "$RUNNER_TEMP/Bandsight.AppImage"
          echo "PROGRAM=$RUNNER_TEMP/Bandsight.AppImage" >> "$GITHUB_ENV"
      - name: Install on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/Bandsight-*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/dmg"
          ditto "$RUNNER_TEMP/dmg/Bandsight.app" /Applications/Bandsight.app
          plutil -extract CFBundleDocumentTypes.0.CFBundleTypeExtensions.0 raw /Applications/Bandsight.app/Contents/Info.plist | grep -x bandsight
          echo "PROGRAM=/Applications/Bandsight.app/Contents/MacOS/Bandsight" >> "$GITHUB_ENV"
      - name: Install on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $setup = Start-Process (Get-Item dist/Bandsight-*.exe).FullName -ArgumentList /S -Wait -PassThru
          if ($setup.ExitCode -ne 0) { throw "The installer ended with $($setup.ExitCode)." }
          $program = "$env:ProgramFiles\Bandsight\Bandsight.exe"
          $type = (Get-Item HKLM:\Software\Classes\.bandsight).GetValue('')
          $command = (Get-Item "HKLM:\Software\Classes\$type\shell\open\command").GetValue('')
          if (-not $command.Contains($program)) { throw "A project opens with $command." }
          "PROGRAM=$program" >> $env:GITHUB_ENV
      - name: Start the installed app
        run: ${{ env.ON_SCREEN }} node test/installed/start.mjs "$PROGRAM"

      - name: Fetch Electron
        run: npx --no install-electron
      - name: Run the specs in Electron
        run: ${{ env.ON_SCREEN }} npx playwright test
      - if: runner.os == 'Linux'
        run: npm run test:install
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-results-${{ runner.os }}
          path: |
            test-results/**/failure.png
            test-results/**/bandsight.log
