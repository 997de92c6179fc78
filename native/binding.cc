// Registers every kernel under each instruction set that this processor runs.
#include <napi.h>

#include <list>
#include <stdexcept>
#include <string>
#include <vector>

#include "kernels/call.h"

#ifdef __x86_64__
#include "processor.h"
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define DECLARE_FAMILIES(isa)                                   \
  namespace isa {                                               \
  extern const KernelFamily KERNEL_FAMILIES;                    \
  const std::vector<KernelFamily> families = {KERNEL_FAMILIES}; \
  }

DECLARE_FAMILIES(baseline)
#ifdef __x86_64__
DECLARE_FAMILIES(avx2)
DECLARE_FAMILIES(avx512)
#endif

void failKernel(const char* expectation) { throw std::invalid_argument(expectation); }

namespace {

// Keeps the items of list arguments alive, at fixed addresses, during a call.
using Lists = std::list<std::vector<Argument>>;

ArgumentKind kindOf(napi_typedarray_type type) {
  switch (type) {
    case napi_int8_array:
      return ArgumentKind::i8;
    case napi_uint8_array:
    case napi_uint8_clamped_array:
      return ArgumentKind::u8;
    case napi_int16_array:
      return ArgumentKind::i16;
    case napi_uint16_array:
      return ArgumentKind::u16;
    case napi_int32_array:
      return ArgumentKind::i32;
    case napi_uint32_array:
      return ArgumentKind::u32;
    case napi_float32_array:
      return ArgumentKind::f32;
    case napi_float64_array:
      return ArgumentKind::f64;
    default:
      failKernel("a typed array of a supported type");
  }
}

Argument toArgument(Napi::Value value, Lists& lists) {
  if (value.IsNumber() || value.IsBoolean()) {
    return {ArgumentKind::number, value.ToNumber().DoubleValue(), nullptr, 0};
  }
  if (value.IsTypedArray()) {
    napi_typedarray_type type;
    Argument array{};
    napi_get_typedarray_info(value.Env(), value, &type, &array.size, &array.data, nullptr, nullptr);
    array.kind = kindOf(type);
    // An empty array has no address, and memcpy needs one even for no bytes.
    static double nothing;
    if (array.size == 0) array.data = &nothing;
    return array;
  }
  if (!value.IsArray()) failKernel("numbers, typed arrays or arrays of them");
  const auto array = value.As<Napi::Array>();
  auto& items = lists.emplace_back(array.Length());
  for (uint32_t i = 0; i < items.size(); i++) items[i] = toArgument(array.Get(i), lists);
  return {ArgumentKind::list, 0, items.data(), items.size()};
}

Napi::Value callKernel(const Napi::CallbackInfo& info) {
  const auto& kernel = *static_cast<const Kernel*>(info.Data());
  try {
    Lists lists;
    std::vector<Argument> arguments(info.Length());
    for (size_t i = 0; i < arguments.size(); i++) arguments[i] = toArgument(info[i], lists);
    return Napi::Number::New(info.Env(), kernel.call(arguments.data(), arguments.size()));
  } catch (const std::invalid_argument& error) {
    throw Napi::TypeError::New(info.Env(), std::string(kernel.name) + ": expected " + error.what());
  }
}

Napi::Object toObject(Napi::Env env, const std::vector<KernelFamily>& families) {
  auto object = Napi::Object::New(env);
  for (const auto& family : families) {
    auto functions = Napi::Object::New(env);
    for (size_t i = 0; i < family.count; i++) {
      auto* kernel = const_cast<Kernel*>(&family.kernels[i]);
      functions.Set(kernel->name, Napi::Function::New<callKernel>(env, kernel->name, kernel));
    }
    object.Set(family.name, functions);
  }
  return object;
}

// Narrowest first: JavaScript takes the last.
Napi::Object instructionSets(Napi::Env env) {
  auto sets = Napi::Object::New(env);
  sets.Set("baseline", toObject(env, baseline::families));
#ifdef __x86_64__
  if (runsAvx2()) sets.Set("avx2", toObject(env, avx2::families));
  if (runsAvx512()) sets.Set("avx512", toObject(env, avx512::families));
#endif
  return sets;
}

// glibc keeps freed pages that lie between used ones, which over many pictures come to hundreds of megabytes.
void releaseFreeMemory(const Napi::CallbackInfo&) {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

Napi::Object registerKernels(Napi::Env env, Napi::Object exports) {
  exports.Set("instructionSets", instructionSets(env));
  exports.Set("releaseFreeMemory", Napi::Function::New<releaseFreeMemory>(env));
  return exports;
}

}  // namespace

NODE_API_MODULE(bandsight, registerKernels)
