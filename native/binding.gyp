# One set of kernel sources is compiled once per instruction set; binding.cc chooses at load.
{
  "variables": {
    "families": "<!(node -p \"fs.readdirSync('kernels').filter(f=>f.endsWith('.cc')).map(f=>f.slice(0,-3)).join()\")",
  },
  "target_defaults": {
    # An addon inherits the link-time optimisation of Node's own build, and llvm-lib refuses /LTCG:INCREMENTAL.
    "variables": {"node_with_ltcg": "false"},
  },
  "targets": [
    {
      "target_name": "bandsight",
      "includes": ["compiler.gypi"],
      "sources": ["binding.cc"],
      # A relative path, since make cannot take a space in the folders above.
      "include_dirs": ["<!(node -p \"require('node-addon-api').include_dir\")"],
      "defines": [
        "NAPI_VERSION=8",
        "NAPI_CPP_EXCEPTIONS",
        # A thread that is being ended cannot take an exception, which would otherwise abort the process.
        "NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS",
        "NODE_API_NO_EXTERNAL_BUFFERS_ALLOWED",
        "KERNEL_FAMILIES=<(families)",
      ],
      "dependencies": ["baseline"],
      "conditions": [["target_arch=='x64'", {"dependencies": ["avx2", "avx512"]}]],
    },
    {"target_name": "baseline", "includes": ["kernels.gypi"], "defines": ["ISA=baseline"]},
  ],
  "conditions": [
    ["target_arch=='x64'", {
      "targets": [
        {
          "target_name": "avx2",
          "includes": ["kernels.gypi"],
          "defines": ["ISA=avx2"],
          "cflags_cc": ["-march=x86-64-v3"],
          "xcode_settings": {"OTHER_CPLUSPLUSFLAGS": ["-march=x86-64-v3"]},
          "msvs_settings": {"VCCLCompilerTool": {"AdditionalOptions": ["/clang:-march=x86-64-v3"]}},
        },
        {
          "target_name": "avx512",
          "includes": ["kernels.gypi"],
          "defines": ["ISA=avx512"],
          "cflags_cc": ["-march=x86-64-v4", "-mprefer-vector-width=512"],
          "xcode_settings": {"OTHER_CPLUSPLUSFLAGS": ["-march=x86-64-v4"]},
          "msvs_settings": {"VCCLCompilerTool": {"AdditionalOptions": ["/clang:-march=x86-64-v4"]}},
        },
      ],
    }],
  ],
}
