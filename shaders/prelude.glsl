// The first include of every shader: extensions, and the variant's floating-point modes.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require

#ifdef NATIVE_F16
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_spirv_intrinsics : require
// DenormPreserve, for which GLSL has no word. The other modes are added when the module is loaded.
spirv_execution_mode(capabilities = [4464], 4459, 16);
#endif

#include "interface.h"

layout(local_size_x = GROUP_THREADS) in;
