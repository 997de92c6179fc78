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
linux:
  target: AppImage
  category: Science
win:
  target: nsis
mac:
  target: dmg
  category: public.app-category.graphics-design
