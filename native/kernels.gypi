# Every .cc file in kernels/ is a kernel family of the same name.
{
  "type": "static_library",
  "sources": ["<!@(node -p \"fs.readdirSync('kernels').filter(f=>f.endsWith('.cc')).map(f=>'kernels/'+f).join(' ')\")"],
}
