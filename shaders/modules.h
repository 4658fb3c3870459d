/* Every SPIR-V module, as MODULE(name, source, defines). The build compiles source.comp with those
 * defines and embeds it as spirv_name; the backend calls it MODULE_name. A module that needs a
 * feature is a variant of its own, since a device must have all that a module declares. */
// clang-format off
MODULE(cast, cast, "")
MODULE(cast_native, cast, "-DNATIVE_F16")
MODULE(axpy, axpy, "")
MODULE(axpy_native, axpy, "-DNATIVE_F16")
MODULE(axpy_f64, axpy, "-DFLOAT64")
// clang-format on
