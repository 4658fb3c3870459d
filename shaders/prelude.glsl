// The first include of every shader: extensions, and what the device decides.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

#include "interface.h"

layout(local_size_x = GROUP_THREADS) in;
layout(constant_id = CONSTANT_NATIVE_F16) const uint NATIVE_F16 = 0;
const bool CONVERTS_F16 = NATIVE_F16 != 0;
layout(constant_id = CONSTANT_INT64) const uint INT64 = 0;
const bool HAS_INT64 = INT64 != 0;
