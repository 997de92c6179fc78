# Every .cc file in kernels/ is a kernel family of the same name.
{
  "includes": ["compiler.gypi"],
  "type": "static_library",
  # The hook that finds Node or Electron belongs in the addon alone.
  "win_delay_load_hook": "false",
  "sources": ["<!@(node -p \"fs.readdirSync('kernels').filter(f=>f.endsWith('.cc')).map(f=>'kernels/'+f).join(' ')\")"],
}
