# Each target includes this. In `target_defaults`, the settings of node-gyp and of Node would override it.
{
  # Without contraction into fused multiply-adds, every instruction set gives the same bits.
  "cflags_cc": ["-O3", "-fPIC", "-fexceptions", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"],
  "cflags_cc!": ["-fno-exceptions"],
  "xcode_settings": {
    "GCC_ENABLE_CPP_EXCEPTIONS": "YES",
    "OTHER_CPLUSPLUSFLAGS": ["-O3", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"],
  },
  # The kernels use the vector extensions of GCC and Clang.
  "msbuild_toolset": "ClangCL",
  "msvs_settings": {
    "VCCLCompilerTool": {
      "ExceptionHandling": 1,
      "AdditionalOptions": ["/clang:-ffp-contract=off", "/clang:-fno-math-errno"],
    },
  },
  "configurations": {
    "Release": {
      # Node asks for /fp:strict on Arm, under which Clang does not vectorise floats.
      "msvs_settings": {"VCCLCompilerTool": {"FloatingPointModel": 0, "AdditionalOptions": ["/clang:-O3"]}},
    },
  },
  # With this, an exception of Microsoft's library does not own its message.
  "defines!": ["_HAS_EXCEPTIONS=0"],
}
