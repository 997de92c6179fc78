appId: org.bandsight.app
productName: Bandsight
directories:
  buildResources: resources
  output: dist
icon: resources/icon.png
files:
  - out/**
  - resources/**
  - native/build/Release/bandsight.node
  - LICENSE
  # Electron has Node-API 10, and so never loads this one.
  - "!node_modules/better-sqlite3-node20/**"
  # SQLite's source. What is loaded is in prebuilds/.
  - "!node_modules/better-sqlite3/{build,deps,src}/**"
# Addons, worker threads and the packages that workers load all need real files.
asar: false
# Both addons use Node-API, so the builds for Node serve Electron as they are.
npmRebuild: false
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true
publish: null
# An installer is for the processor that builds it, as the addon is.
artifactName: ${productName}-${version}-${arch}.${ext}
# A project is a folder, so what is double-clicked is the project.bandsight in it.
fileAssociations:
  - ext: bandsight
    name: Bandsight.Project
    description: Bandsight project
    mimeType: application/x-bandsight-project
    rank: Owner
toolsets:
  # The default runtime needs libfuse2, which Ubuntu no longer installs, and its launcher always turns the sandbox off.
  appimage: 1.0.3
linux:
  target: AppImage
  category: Science
  syncDesktopName: true
win:
  target: nsis
nsis:
  oneClick: false
  # electron-builder supports file associations only in an installation for all users.
  perMachine: true
mac:
  target: dmg
  category: public.app-category.graphics-design
