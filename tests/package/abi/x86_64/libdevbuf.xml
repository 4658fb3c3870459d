<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libdevbuf.so.0'>
  <elf-function-symbols>
    <elf-symbol name='devbuf_adopt' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_as_strided' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_axpy' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_binary' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_binary_into' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_binary_scalar' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_binary_scalar_into' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_bitcast' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_broadcast' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_broadcast_in_dim' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_bytes' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_cast' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_cast_checked' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_cast_into' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_clone' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_concat' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_contiguous' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_copy' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_cow' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_crop' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_deserialize' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_device' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_device_computes' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_device_default' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_device_flush' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_device_info' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_device_open' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_device_release' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_device_report' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_device_retain' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_device_stats' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_device_sync' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_device_trim' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_diagonal' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_embed_diagonal' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_fill' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_from_dlpack' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_from_dlpack_legacy' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_from_halide' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_from_host' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_full' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_gather' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_gather_into' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_get' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_gpu_available' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_halide_release' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_host' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_is_contiguous' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_is_mappable' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_is_writable' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_kernel_dispatch' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_kernel_group_size' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_kernel_load' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_kernel_new' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_kernel_release' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_last_error' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_len' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_load' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_make_mut' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_map' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_may_alias' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_memory' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_mirror_is_dirty' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_mirror_new' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_mirror_release' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_mirror_view' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_move' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_new' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_new_like' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_new_nd' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_ones' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_origin' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_permute' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_print' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_rank' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_read' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_reduce' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_reduce_into' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_release' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_reshape' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_resize' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_reverse' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_save' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_scalar_cast' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_select' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_serialize' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_set' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_set_error' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_set_host_threads' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_shape' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_share' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_share_count' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_slice' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_slice_axis' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_status_name' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_strides' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_to_device' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_to_dlpack' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_to_dlpack_legacy' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_to_halide' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_translate' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_tril' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_triu' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_type' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_type_holds' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_type_name' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_type_parse' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_type_size' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_unary' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_unary_into' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_unmap' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_version' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_view' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_vulkan_device_count' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_vulkan_device_info' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_where' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_where_into' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_wrap' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_wrap_const' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_wrap_strided' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_write' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='devbuf_zeros' version='DEVBUF_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='access.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <enum-decl name='devbuf_status_e' id='b1f4999f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='DEVBUF_OK' value='0'/>
      <enumerator name='DEVBUF_ERR_INVALID_ARGUMENT' value='1'/>
      <enumerator name='DEVBUF_ERR_OUT_OF_RANGE' value='2'/>
      <enumerator name='DEVBUF_ERR_TYPE_MISMATCH' value='3'/>
      <enumerator name='DEVBUF_ERR_SHAPE_MISMATCH' value='4'/>
      <enumerator name='DEVBUF_ERR_RANK_MISMATCH' value='5'/>
      <enumerator name='DEVBUF_ERR_BAD_AXIS' value='6'/>
      <enumerator name='DEVBUF_ERR_DEVICE_MISMATCH' value='7'/>
      <enumerator name='DEVBUF_ERR_MISALIGNED' value='8'/>
      <enumerator name='DEVBUF_ERR_LAYOUT' value='9'/>
      <enumerator name='DEVBUF_ERR_READ_ONLY' value='10'/>
      <enumerator name='DEVBUF_ERR_NOT_MAPPABLE' value='11'/>
      <enumerator name='DEVBUF_ERR_NOT_REPRESENTABLE' value='12'/>
      <enumerator name='DEVBUF_ERR_UNSUPPORTED' value='13'/>
      <enumerator name='DEVBUF_ERR_TOO_LARGE' value='14'/>
      <enumerator name='DEVBUF_ERR_OUT_OF_HOST_MEMORY' value='15'/>
      <enumerator name='DEVBUF_ERR_OUT_OF_DEVICE_MEMORY' value='16'/>
      <enumerator name='DEVBUF_ERR_NO_DEVICE' value='17'/>
      <enumerator name='DEVBUF_ERR_DEVICE_LOST' value='18'/>
      <enumerator name='DEVBUF_ERR_BAD_KERNEL' value='19'/>
      <enumerator name='DEVBUF_ERR_IO' value='20'/>
      <enumerator name='DEVBUF_ERR_BAD_FORMAT' value='21'/>
      <enumerator name='DEVBUF_ERR_BUSY' value='22'/>
      <enumerator name='DEVBUF_STATUS_MAX_ENUM' value='2147483647'/>
    </enum-decl>
    <enum-decl name='devbuf_type_e' id='635675f9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='DEVBUF_U8' value='1'/>
      <enumerator name='DEVBUF_I8' value='2'/>
      <enumerator name='DEVBUF_U16' value='3'/>
      <enumerator name='DEVBUF_I16' value='4'/>
      <enumerator name='DEVBUF_F16' value='5'/>
      <enumerator name='DEVBUF_BF16' value='6'/>
      <enumerator name='DEVBUF_U32' value='7'/>
      <enumerator name='DEVBUF_I32' value='8'/>
      <enumerator name='DEVBUF_F32' value='9'/>
      <enumerator name='DEVBUF_U64' value='10'/>
      <enumerator name='DEVBUF_I64' value='11'/>
      <enumerator name='DEVBUF_F64' value='12'/>
      <enumerator name='DEVBUF_BOOL' value='13'/>
      <enumerator name='DEVBUF_C64' value='14'/>
      <enumerator name='DEVBUF_C128' value='15'/>
      <enumerator name='DEVBUF_TYPE_MAX_ENUM' value='2147483647'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <type-decl name='short int' size-in-bits='16' id='95e97e60'/>
    <type-decl name='signed char' size-in-bits='8' id='28577a57'/>
    <class-decl name='devbuf_bf16_t' size-in-bits='16' is-struct='yes' naming-typedef-id='4cae0ba5' visibility='default' id='381320f6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bits' type-id='149c6638' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='devbuf_c128_t' size-in-bits='128' is-struct='yes' naming-typedef-id='6a59916c' visibility='default' id='6a489187'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='re' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='im' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='devbuf_c64_t' size-in-bits='64' is-struct='yes' naming-typedef-id='c12b7ebf' visibility='default' id='a85746da'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='re' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='im' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='devbuf_f16_t' size-in-bits='16' is-struct='yes' naming-typedef-id='b52ef3bd' visibility='default' id='8aa28d00'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bits' type-id='149c6638' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='devbuf_scalar_s' size-in-bits='192' is-struct='yes' visibility='default' id='471194dc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='78776bda' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='ac5ab595' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int16_t' type-id='95e97e60' id='03896e23'/>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__int8_t' type-id='28577a57' id='2171a512'/>
    <typedef-decl name='__uint16_t' type-id='f0981eeb' id='253c2d2a'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eed' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='devbuf_bf16_t' type-id='381320f6' id='4cae0ba5'/>
    <typedef-decl name='devbuf_c128_t' type-id='6a489187' id='6a59916c'/>
    <typedef-decl name='devbuf_c64_t' type-id='a85746da' id='c12b7ebf'/>
    <typedef-decl name='devbuf_f16_t' type-id='8aa28d00' id='b52ef3bd'/>
    <typedef-decl name='devbuf_scalar_t' type-id='471194dc' id='e44f0082'/>
    <typedef-decl name='devbuf_status_t' type-id='b1f4999f' id='a4fef3e8'/>
    <typedef-decl name='devbuf_t' type-id='ba3c88c3' id='06ba3757'/>
    <typedef-decl name='devbuf_type_t' type-id='635675f9' id='78776bda'/>
    <typedef-decl name='int16_t' type-id='03896e23' id='23bd8cb5'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='int8_t' type-id='2171a512' id='ee31ee44'/>
    <typedef-decl name='size_t' type-id='f0981eed' id='b59d7dce'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <union-decl name='__anonymous_union__' size-in-bits='128' is-anonymous='yes' visibility='default' id='ac5ab595'>
      <data-member access='public'>
        <var-decl name='u8' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='i8' type-id='ee31ee44' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='u16' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='i16' type-id='23bd8cb5' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='f16' type-id='b52ef3bd' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='bf16' type-id='4cae0ba5' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='u32' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='i32' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='f32' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='u64' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='i64' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='f64' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='boolean' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='c64' type-id='c12b7ebf' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='c128' type-id='6a59916c' visibility='default'/>
      </data-member>
    </union-decl>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eed'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eeb'/>
    <qualified-type-def type-id='e44f0082' const='yes' id='b9b27c92'/>
    <pointer-type-def type-id='b9b27c92' size-in-bits='64' id='0bfa55a8'/>
    <qualified-type-def type-id='06ba3757' const='yes' id='0e5296e7'/>
    <pointer-type-def type-id='0e5296e7' size-in-bits='64' id='590364b7'/>
    <qualified-type-def type-id='9da381c4' const='yes' id='f07b7694'/>
    <pointer-type-def type-id='f07b7694' size-in-bits='64' id='505bed1a'/>
    <pointer-type-def type-id='e44f0082' size-in-bits='64' id='429317b1'/>
    <pointer-type-def type-id='06ba3757' size-in-bits='64' id='fa17e8c0'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='devbuf_read' mangled-name='devbuf_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_read@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_write' mangled-name='devbuf_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_write@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='b'/>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_get' mangled-name='devbuf_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_get@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='b59d7dce' name='rank'/>
      <parameter type-id='505bed1a' name='index'/>
      <parameter type-id='429317b1' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_set' mangled-name='devbuf_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_set@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='b'/>
      <parameter type-id='b59d7dce' name='rank'/>
      <parameter type-id='505bed1a' name='index'/>
      <parameter type-id='0bfa55a8' name='value'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <class-decl name='devbuf_s' is-struct='yes' visibility='default' is-declaration-only='yes' id='ba3c88c3'/>
  </abi-instr>
  <abi-instr address-size='64' path='accessors.c' language='LANG_C11'>
    <enum-decl name='devbuf_memory_e' id='7091df02'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='DEVBUF_MEMORY_DEVICE' value='0'/>
      <enumerator name='DEVBUF_MEMORY_PINNED' value='1'/>
      <enumerator name='DEVBUF_MEMORY_UNIFIED' value='2'/>
      <enumerator name='DEVBUF_MEMORY_MAX_ENUM' value='2147483647'/>
    </enum-decl>
    <enum-decl name='devbuf_order_e' id='c4a62737'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='DEVBUF_ROW_MAJOR' value='0'/>
      <enumerator name='DEVBUF_COL_MAJOR' value='1'/>
      <enumerator name='DEVBUF_ORDER_MAX_ENUM' value='2147483647'/>
    </enum-decl>
    <class-decl name='devbuf_device_s' size-in-bits='448' is-struct='yes' visibility='default' id='3f3e3196'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='backend' type-id='ca8609d2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='ledger' type-id='746111ee' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='backend_t' type-id='c8e11801' id='4e720e9f'/>
    <typedef-decl name='devbuf_device_t' type-id='3f3e3196' id='41cd1684'/>
    <typedef-decl name='devbuf_memory_t' type-id='7091df02' id='b6210739'/>
    <typedef-decl name='devbuf_order_t' type-id='c4a62737' id='e0154d78'/>
    <typedef-decl name='ledger_t' type-id='30bfc4af' id='746111ee'/>
    <pointer-type-def type-id='4e720e9f' size-in-bits='64' id='ca8609d2'/>
    <pointer-type-def type-id='41cd1684' size-in-bits='64' id='7afc7b97'/>
    <function-decl name='devbuf_device' mangled-name='devbuf_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_device@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='7afc7b97'/>
    </function-decl>
    <function-decl name='devbuf_type' mangled-name='devbuf_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_type@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='78776bda'/>
    </function-decl>
    <function-decl name='devbuf_memory' mangled-name='devbuf_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_memory@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='b6210739'/>
    </function-decl>
    <function-decl name='devbuf_len' mangled-name='devbuf_len' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_len@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='devbuf_bytes' mangled-name='devbuf_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_bytes@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='devbuf_rank' mangled-name='devbuf_rank' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_rank@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='devbuf_shape' mangled-name='devbuf_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_shape@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='505bed1a'/>
    </function-decl>
    <function-decl name='devbuf_strides' mangled-name='devbuf_strides' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_strides@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='505bed1a'/>
    </function-decl>
    <function-decl name='devbuf_is_contiguous' mangled-name='devbuf_is_contiguous' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_is_contiguous@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='e0154d78' name='order'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='devbuf_is_writable' mangled-name='devbuf_is_writable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_is_writable@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='devbuf_is_mappable' mangled-name='devbuf_is_mappable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_is_mappable@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='devbuf_share_count' mangled-name='devbuf_share_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_share_count@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='devbuf_may_alias' mangled-name='devbuf_may_alias' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_may_alias@@DEVBUF_0'>
      <parameter type-id='590364b7' name='a'/>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='c894953d'/>
    </function-decl>
    <class-decl name='ledger_t' is-struct='yes' naming-typedef-id='746111ee' visibility='default' is-declaration-only='yes' id='30bfc4af'/>
    <class-decl name='backend_s' is-struct='yes' visibility='default' is-declaration-only='yes' id='c8e11801'/>
  </abi-instr>
  <abi-instr address-size='64' path='create.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <class-decl name='devbuf_options_s' size-in-bits='192' is-struct='yes' visibility='default' id='f267654e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='memory' type-id='b6210739' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='order' type-id='e0154d78' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='label' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='devbuf_options_t' type-id='f267654e' id='f110776a'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='f110776a' const='yes' id='199c5a3a'/>
    <pointer-type-def type-id='199c5a3a' size-in-bits='64' id='6121c730'/>
    <pointer-type-def type-id='fa17e8c0' size-in-bits='64' id='9da3a85e'/>
    <function-decl name='devbuf_new' mangled-name='devbuf_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_new@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_new_nd' mangled-name='devbuf_new_nd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_new_nd@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='b59d7dce' name='rank'/>
      <parameter type-id='505bed1a' name='shape'/>
      <parameter type-id='6121c730' name='options'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_new_like' mangled-name='devbuf_new_like' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_new_like@@DEVBUF_0'>
      <parameter type-id='590364b7' name='like'/>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_zeros' mangled-name='devbuf_zeros' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_zeros@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_ones' mangled-name='devbuf_ones' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_ones@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_full' mangled-name='devbuf_full' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_full@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='0bfa55a8' name='value'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_from_host' mangled-name='devbuf_from_host' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_from_host@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_clone' mangled-name='devbuf_clone' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_clone@@DEVBUF_0'>
      <parameter type-id='590364b7' name='src'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_to_device' mangled-name='devbuf_to_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_to_device@@DEVBUF_0'>
      <parameter type-id='590364b7' name='src'/>
      <parameter type-id='7afc7b97' name='device'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='device.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='8' id='89feb1ec'>
      <subrange length='1' type-id='f0981eed' id='52f813b4'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='160' id='664ac0b7'>
      <subrange length='20' type-id='f0981eed' id='fdca39cf'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2048' id='d1617432'>
      <subrange length='256' type-id='f0981eed' id='36e5b9fa'/>
    </array-type-def>
    <enum-decl name='devbuf_device_kind_e' id='80d7191a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='DEVBUF_DEVICE_HOST' value='0'/>
      <enumerator name='DEVBUF_DEVICE_DISCRETE' value='1'/>
      <enumerator name='DEVBUF_DEVICE_INTEGRATED' value='2'/>
      <enumerator name='DEVBUF_DEVICE_VIRTUAL' value='3'/>
      <enumerator name='DEVBUF_DEVICE_SOFTWARE' value='4'/>
      <enumerator name='DEVBUF_DEVICE_KIND_MAX_ENUM' value='2147483647'/>
    </enum-decl>
    <class-decl name='_IO_FILE' size-in-bits='1728' is-struct='yes' visibility='default' id='ec1ed955'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='_flags' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='_IO_read_ptr' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='_IO_read_end' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='_IO_read_base' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='_IO_write_base' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='_IO_write_ptr' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='_IO_write_end' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='_IO_buf_base' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='_IO_buf_end' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='_IO_save_base' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='_IO_backup_base' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='_IO_save_end' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='_markers' type-id='e4c6fa61' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='_chain' type-id='dca988a5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='_fileno' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='_flags2' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='_old_offset' type-id='79989e9c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='_cur_column' type-id='f0981eeb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1040'>
        <var-decl name='_vtable_offset' type-id='28577a57' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1048'>
        <var-decl name='_shortbuf' type-id='89feb1ec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='_lock' type-id='cecf4ea7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='_offset' type-id='724e4de6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='_codecvt' type-id='570f8c59' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='_wide_data' type-id='c65a1f29' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='_freeres_list' type-id='dca988a5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='_freeres_buf' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='__pad5' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='_mode' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1568'>
        <var-decl name='_unused2' type-id='664ac0b7' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='devbuf_device_info_s' size-in-bits='4672' is-struct='yes' visibility='default' id='6d27c333'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='d1617432' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2112'>
        <var-decl name='unusable_reason' type-id='d1617432' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4160'>
        <var-decl name='features' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4224'>
        <var-decl name='memory_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4288'>
        <var-decl name='max_buffer_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4352'>
        <var-decl name='max_binding_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4416'>
        <var-decl name='binding_alignment' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4480'>
        <var-decl name='kind' type-id='05f9ca81' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4512'>
        <var-decl name='max_groups' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4608'>
        <var-decl name='max_group_threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4640'>
        <var-decl name='subgroup_threads' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='devbuf_device_stats_s' size-in-bits='832' is-struct='yes' visibility='default' id='315fb7ea'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='used_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='peak_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reserved_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='live_allocations' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='pool_hits' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='pool_misses' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='pipelines' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='pipeline_hits' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='submissions' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='uploaded_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='downloaded_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='staging_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='FILE' type-id='ec1ed955' id='aa12d1ba'/>
    <typedef-decl name='_IO_lock_t' type-id='48b5725f' id='bb4788fa'/>
    <typedef-decl name='__off64_t' type-id='95e97e5f' id='724e4de6'/>
    <typedef-decl name='__off_t' type-id='95e97e5f' id='79989e9c'/>
    <typedef-decl name='devbuf_device_info_t' type-id='6d27c333' id='bf4e5e2f'/>
    <typedef-decl name='devbuf_device_kind_t' type-id='80d7191a' id='05f9ca81'/>
    <typedef-decl name='devbuf_device_stats_t' type-id='315fb7ea' id='e423e968'/>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='96' id='6f7eb9e8'>
      <subrange length='3' type-id='f0981eed' id='56f209d2'/>
    </array-type-def>
    <pointer-type-def type-id='aa12d1ba' size-in-bits='64' id='822cd80b'/>
    <pointer-type-def type-id='ec1ed955' size-in-bits='64' id='dca988a5'/>
    <pointer-type-def type-id='a4036571' size-in-bits='64' id='570f8c59'/>
    <pointer-type-def type-id='bb4788fa' size-in-bits='64' id='cecf4ea7'/>
    <pointer-type-def type-id='010ae0b9' size-in-bits='64' id='e4c6fa61'/>
    <pointer-type-def type-id='79bd3751' size-in-bits='64' id='c65a1f29'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='41cd1684' const='yes' id='79eacdf4'/>
    <pointer-type-def type-id='79eacdf4' size-in-bits='64' id='caa2147a'/>
    <pointer-type-def type-id='bf4e5e2f' size-in-bits='64' id='02aafef0'/>
    <pointer-type-def type-id='e423e968' size-in-bits='64' id='f130bd7b'/>
    <class-decl name='_IO_codecvt' is-struct='yes' visibility='default' is-declaration-only='yes' id='a4036571'/>
    <class-decl name='_IO_marker' is-struct='yes' visibility='default' is-declaration-only='yes' id='010ae0b9'/>
    <class-decl name='_IO_wide_data' is-struct='yes' visibility='default' is-declaration-only='yes' id='79bd3751'/>
    <function-decl name='devbuf_host' mangled-name='devbuf_host' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_host@@DEVBUF_0'>
      <return type-id='7afc7b97'/>
    </function-decl>
    <function-decl name='devbuf_device_retain' mangled-name='devbuf_device_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_device_retain@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <return type-id='7afc7b97'/>
    </function-decl>
    <function-decl name='devbuf_device_release' mangled-name='devbuf_device_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_device_release@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='devbuf_vulkan_device_count' mangled-name='devbuf_vulkan_device_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_vulkan_device_count@@DEVBUF_0'>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='devbuf_vulkan_device_info' mangled-name='devbuf_vulkan_device_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_vulkan_device_info@@DEVBUF_0'>
      <parameter type-id='b59d7dce' name='index'/>
      <parameter type-id='02aafef0' name='info'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_device_info' mangled-name='devbuf_device_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_device_info@@DEVBUF_0'>
      <parameter type-id='caa2147a' name='device'/>
      <parameter type-id='02aafef0' name='info'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_device_computes' mangled-name='devbuf_device_computes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_device_computes@@DEVBUF_0'>
      <parameter type-id='caa2147a' name='device'/>
      <parameter type-id='78776bda' name='type'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='devbuf_device_flush' mangled-name='devbuf_device_flush' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_device_flush@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_device_sync' mangled-name='devbuf_device_sync' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_device_sync@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_device_trim' mangled-name='devbuf_device_trim' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_device_trim@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_device_stats' mangled-name='devbuf_device_stats' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_device_stats@@DEVBUF_0'>
      <parameter type-id='caa2147a' name='device'/>
      <parameter type-id='f130bd7b' name='stats'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_device_report' mangled-name='devbuf_device_report' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_device_report@@DEVBUF_0'>
      <parameter type-id='caa2147a' name='device'/>
      <parameter type-id='822cd80b' name='file'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_set_host_threads' mangled-name='devbuf_set_host_threads' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_set_host_threads@@DEVBUF_0'>
      <parameter type-id='b59d7dce' name='count'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='gather.c' language='LANG_C11'>
    <enum-decl name='devbuf_bounds_e' id='429136c0'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='DEVBUF_BOUNDS_CHECK' value='0'/>
      <enumerator name='DEVBUF_BOUNDS_CLAMP' value='1'/>
      <enumerator name='DEVBUF_BOUNDS_MAX_ENUM' value='2147483647'/>
    </enum-decl>
    <typedef-decl name='devbuf_bounds_t' type-id='429136c0' id='c497e597'/>
    <function-decl name='devbuf_cast_checked' mangled-name='devbuf_cast_checked' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_cast_checked@@DEVBUF_0'>
      <parameter type-id='590364b7' name='src'/>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_gather' mangled-name='devbuf_gather' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_gather@@DEVBUF_0'>
      <parameter type-id='590364b7' name='src'/>
      <parameter type-id='9da381c4' name='axis'/>
      <parameter type-id='590364b7' name='indices'/>
      <parameter type-id='c497e597' name='bounds'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_gather_into' mangled-name='devbuf_gather_into' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_gather_into@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='dst'/>
      <parameter type-id='590364b7' name='src'/>
      <parameter type-id='9da381c4' name='axis'/>
      <parameter type-id='590364b7' name='indices'/>
      <parameter type-id='c497e597' name='bounds'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='handle.c' language='LANG_C11'>
    <function-decl name='devbuf_release' mangled-name='devbuf_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_release@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='b'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='kernel.c' language='LANG_C11'>
    <enum-decl name='devbuf_arg_kind_e' id='657e653e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='DEVBUF_ARG_VALUE' value='1'/>
      <enumerator name='DEVBUF_ARG_BINDING' value='2'/>
      <enumerator name='DEVBUF_ARG_ADDRESS' value='3'/>
      <enumerator name='DEVBUF_ARG_BYTES' value='4'/>
      <enumerator name='DEVBUF_ARG_KIND_MAX_ENUM' value='2147483647'/>
    </enum-decl>
    <class-decl name='devbuf_arg_s' size-in-bits='320' is-struct='yes' visibility='default' id='fad0e6bc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='3e7b9485' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='access' type-id='1b399a94' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='buffer' type-id='590364b7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='value' type-id='0bfa55a8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='devbuf_kernel_options_s' size-in-bits='256' is-struct='yes' visibility='default' id='8e476e8c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='entry' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='constant_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='constants' type-id='0bfa55a8' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='devbuf_kernel_s' size-in-bits='40000' is-struct='yes' visibility='default' id='2913e22d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='device' type-id='7afc7b97' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='program' type-id='7b5c3ab6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='interface' type-id='d30ca545' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='devbuf_access_t' type-id='8f92235e' id='1b399a94'/>
    <typedef-decl name='devbuf_arg_kind_t' type-id='657e653e' id='3e7b9485'/>
    <typedef-decl name='devbuf_arg_t' type-id='fad0e6bc' id='ee90c6f8'/>
    <typedef-decl name='devbuf_kernel_options_t' type-id='8e476e8c' id='d5272e5a'/>
    <typedef-decl name='devbuf_kernel_t' type-id='2913e22d' id='26bedec7'/>
    <typedef-decl name='program_t' type-id='1a4715a5' id='1357e7d3'/>
    <typedef-decl name='spirv_interface_t' type-id='30bfc4af' id='d30ca545'/>
    <qualified-type-def type-id='ee90c6f8' const='yes' id='cfd10d88'/>
    <pointer-type-def type-id='cfd10d88' size-in-bits='64' id='c8187606'/>
    <qualified-type-def type-id='d5272e5a' const='yes' id='ac26cbca'/>
    <pointer-type-def type-id='ac26cbca' size-in-bits='64' id='e112f1a0'/>
    <qualified-type-def type-id='26bedec7' const='yes' id='1b5fc977'/>
    <pointer-type-def type-id='1b5fc977' size-in-bits='64' id='74c9fd67'/>
    <pointer-type-def type-id='26bedec7' size-in-bits='64' id='3a63639e'/>
    <pointer-type-def type-id='3a63639e' size-in-bits='64' id='9e75f45c'/>
    <pointer-type-def type-id='1357e7d3' size-in-bits='64' id='7b5c3ab6'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <class-decl name='program_s' is-struct='yes' visibility='default' is-declaration-only='yes' id='1a4715a5'/>
    <function-decl name='devbuf_kernel_new' mangled-name='devbuf_kernel_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_kernel_new@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <parameter type-id='eaa32e2f' name='spirv'/>
      <parameter type-id='b59d7dce' name='bytes'/>
      <parameter type-id='e112f1a0' name='options'/>
      <parameter type-id='9e75f45c' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_kernel_load' mangled-name='devbuf_kernel_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_kernel_load@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='e112f1a0' name='options'/>
      <parameter type-id='9e75f45c' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_kernel_release' mangled-name='devbuf_kernel_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_kernel_release@@DEVBUF_0'>
      <parameter type-id='3a63639e' name='kernel'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='devbuf_kernel_group_size' mangled-name='devbuf_kernel_group_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_kernel_group_size@@DEVBUF_0'>
      <parameter type-id='74c9fd67' name='kernel'/>
      <parameter type-id='90421557' name='size'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='devbuf_kernel_dispatch' mangled-name='devbuf_kernel_dispatch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_kernel_dispatch@@DEVBUF_0'>
      <parameter type-id='3a63639e' name='kernel'/>
      <parameter type-id='8f92235e' name='groups_x'/>
      <parameter type-id='8f92235e' name='groups_y'/>
      <parameter type-id='8f92235e' name='groups_z'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='c8187606' name='args'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='mapping.c' language='LANG_C11'>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <function-decl name='devbuf_map' mangled-name='devbuf_map' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_map@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='1b399a94' name='access'/>
      <parameter type-id='63e171df' name='data'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_unmap' mangled-name='devbuf_unmap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_unmap@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='math.c' language='LANG_C11'>
    <enum-decl name='devbuf_binary_op_e' id='c26e461a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='DEVBUF_OP_ADD' value='101'/>
      <enumerator name='DEVBUF_OP_SUB' value='102'/>
      <enumerator name='DEVBUF_OP_MUL' value='103'/>
      <enumerator name='DEVBUF_OP_DIV' value='104'/>
      <enumerator name='DEVBUF_OP_POW' value='105'/>
      <enumerator name='DEVBUF_OP_MIN' value='106'/>
      <enumerator name='DEVBUF_OP_MAX' value='107'/>
      <enumerator name='DEVBUF_OP_PRELU' value='108'/>
      <enumerator name='DEVBUF_OP_AND' value='109'/>
      <enumerator name='DEVBUF_OP_OR' value='110'/>
      <enumerator name='DEVBUF_OP_XOR' value='111'/>
      <enumerator name='DEVBUF_OP_EQ' value='112'/>
      <enumerator name='DEVBUF_OP_NE' value='113'/>
      <enumerator name='DEVBUF_OP_LT' value='114'/>
      <enumerator name='DEVBUF_OP_LE' value='115'/>
      <enumerator name='DEVBUF_OP_GT' value='116'/>
      <enumerator name='DEVBUF_OP_GE' value='117'/>
      <enumerator name='DEVBUF_BINARY_OP_MAX_ENUM' value='2147483647'/>
    </enum-decl>
    <enum-decl name='devbuf_unary_op_e' id='d94612c6'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='DEVBUF_OP_NEG' value='1'/>
      <enumerator name='DEVBUF_OP_ABS' value='2'/>
      <enumerator name='DEVBUF_OP_SQRT' value='3'/>
      <enumerator name='DEVBUF_OP_RECIP' value='4'/>
      <enumerator name='DEVBUF_OP_EXP' value='5'/>
      <enumerator name='DEVBUF_OP_LOG' value='6'/>
      <enumerator name='DEVBUF_OP_SIN' value='7'/>
      <enumerator name='DEVBUF_OP_COS' value='8'/>
      <enumerator name='DEVBUF_OP_TAN' value='9'/>
      <enumerator name='DEVBUF_OP_TANH' value='10'/>
      <enumerator name='DEVBUF_OP_RELU' value='11'/>
      <enumerator name='DEVBUF_OP_SIGMOID' value='12'/>
      <enumerator name='DEVBUF_OP_FLOOR' value='13'/>
      <enumerator name='DEVBUF_OP_CEIL' value='14'/>
      <enumerator name='DEVBUF_OP_ROUND' value='15'/>
      <enumerator name='DEVBUF_OP_NOT' value='16'/>
      <enumerator name='DEVBUF_OP_IS_NAN' value='17'/>
      <enumerator name='DEVBUF_OP_IS_FINITE' value='18'/>
      <enumerator name='DEVBUF_UNARY_OP_MAX_ENUM' value='2147483647'/>
    </enum-decl>
    <typedef-decl name='devbuf_binary_op_t' type-id='c26e461a' id='64f64041'/>
    <typedef-decl name='devbuf_unary_op_t' type-id='d94612c6' id='87529b0d'/>
    <function-decl name='devbuf_unary' mangled-name='devbuf_unary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_unary@@DEVBUF_0'>
      <parameter type-id='87529b0d' name='op'/>
      <parameter type-id='590364b7' name='a'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_unary_into' mangled-name='devbuf_unary_into' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_unary_into@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='dst'/>
      <parameter type-id='87529b0d' name='op'/>
      <parameter type-id='590364b7' name='a'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_binary' mangled-name='devbuf_binary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_binary@@DEVBUF_0'>
      <parameter type-id='64f64041' name='op'/>
      <parameter type-id='590364b7' name='a'/>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_binary_into' mangled-name='devbuf_binary_into' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_binary_into@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='dst'/>
      <parameter type-id='64f64041' name='op'/>
      <parameter type-id='590364b7' name='a'/>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_binary_scalar' mangled-name='devbuf_binary_scalar' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_binary_scalar@@DEVBUF_0'>
      <parameter type-id='64f64041' name='op'/>
      <parameter type-id='590364b7' name='a'/>
      <parameter type-id='0bfa55a8' name='b'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_binary_scalar_into' mangled-name='devbuf_binary_scalar_into' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_binary_scalar_into@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='dst'/>
      <parameter type-id='64f64041' name='op'/>
      <parameter type-id='590364b7' name='a'/>
      <parameter type-id='0bfa55a8' name='b'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_where' mangled-name='devbuf_where' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_where@@DEVBUF_0'>
      <parameter type-id='590364b7' name='condition'/>
      <parameter type-id='590364b7' name='a'/>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_where_into' mangled-name='devbuf_where_into' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_where_into@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='dst'/>
      <parameter type-id='590364b7' name='condition'/>
      <parameter type-id='590364b7' name='a'/>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='mirror.c' language='LANG_C11'>
    <enum-decl name='devbuf_side_e' id='a6727af2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='DEVBUF_SIDE_HOST' value='0'/>
      <enumerator name='DEVBUF_SIDE_DEVICE' value='1'/>
      <enumerator name='DEVBUF_SIDE_MAX_ENUM' value='2147483647'/>
    </enum-decl>
    <typedef-decl name='devbuf_mirror_t' type-id='28d86497' id='e65fb88d'/>
    <typedef-decl name='devbuf_side_t' type-id='a6727af2' id='a5fca5d9'/>
    <qualified-type-def type-id='e65fb88d' const='yes' id='91a2affd'/>
    <pointer-type-def type-id='91a2affd' size-in-bits='64' id='1a1acf75'/>
    <pointer-type-def type-id='e65fb88d' size-in-bits='64' id='3fa915b4'/>
    <pointer-type-def type-id='3fa915b4' size-in-bits='64' id='d52d07ba'/>
    <class-decl name='devbuf_mirror_s' is-struct='yes' visibility='default' is-declaration-only='yes' id='28d86497'/>
    <function-decl name='devbuf_mirror_new' mangled-name='devbuf_mirror_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_mirror_new@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='host'/>
      <parameter type-id='7afc7b97' name='device'/>
      <parameter type-id='d52d07ba' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_mirror_view' mangled-name='devbuf_mirror_view' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_mirror_view@@DEVBUF_0'>
      <parameter type-id='3fa915b4' name='m'/>
      <parameter type-id='a5fca5d9' name='side'/>
      <parameter type-id='1b399a94' name='access'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_mirror_is_dirty' mangled-name='devbuf_mirror_is_dirty' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_mirror_is_dirty@@DEVBUF_0'>
      <parameter type-id='1a1acf75' name='m'/>
      <parameter type-id='a5fca5d9' name='side'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='devbuf_mirror_release' mangled-name='devbuf_mirror_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_mirror_release@@DEVBUF_0'>
      <parameter type-id='3fa915b4' name='m'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='ops.c' language='LANG_C11'>
    <function-decl name='devbuf_fill' mangled-name='devbuf_fill' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_fill@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='dst'/>
      <parameter type-id='0bfa55a8' name='value'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_copy' mangled-name='devbuf_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_copy@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='dst'/>
      <parameter type-id='590364b7' name='src'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_cast_into' mangled-name='devbuf_cast_into' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_cast_into@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='dst'/>
      <parameter type-id='590364b7' name='src'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_cast' mangled-name='devbuf_cast' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_cast@@DEVBUF_0'>
      <parameter type-id='590364b7' name='src'/>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_axpy' mangled-name='devbuf_axpy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_axpy@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='y'/>
      <parameter type-id='0bfa55a8' name='alpha'/>
      <parameter type-id='590364b7' name='x'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='reduce.c' language='LANG_C11'>
    <enum-decl name='devbuf_reduce_op_e' id='93c7175f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='DEVBUF_REDUCE_SUM' value='201'/>
      <enumerator name='DEVBUF_REDUCE_PRODUCT' value='202'/>
      <enumerator name='DEVBUF_REDUCE_MEAN' value='203'/>
      <enumerator name='DEVBUF_REDUCE_VARIANCE' value='204'/>
      <enumerator name='DEVBUF_REDUCE_MIN' value='205'/>
      <enumerator name='DEVBUF_REDUCE_MAX' value='206'/>
      <enumerator name='DEVBUF_REDUCE_ARGMIN' value='207'/>
      <enumerator name='DEVBUF_REDUCE_ARGMAX' value='208'/>
      <enumerator name='DEVBUF_REDUCE_ALL' value='209'/>
      <enumerator name='DEVBUF_REDUCE_ANY' value='210'/>
      <enumerator name='DEVBUF_REDUCE_MAX_ENUM' value='2147483647'/>
    </enum-decl>
    <typedef-decl name='devbuf_reduce_op_t' type-id='93c7175f' id='c142abc8'/>
    <function-decl name='devbuf_reduce' mangled-name='devbuf_reduce' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_reduce@@DEVBUF_0'>
      <parameter type-id='c142abc8' name='op'/>
      <parameter type-id='590364b7' name='a'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='505bed1a' name='axes'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_reduce_into' mangled-name='devbuf_reduce_into' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_reduce_into@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='dst'/>
      <parameter type-id='c142abc8' name='op'/>
      <parameter type-id='590364b7' name='a'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='505bed1a' name='axes'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='resize.c' language='LANG_C11'>
    <function-decl name='devbuf_resize' mangled-name='devbuf_resize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_resize@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='b'/>
      <parameter type-id='b59d7dce' name='len'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='scalar.c' language='LANG_C11'>
    <pointer-type-def type-id='78776bda' size-in-bits='64' id='b619b3c1'/>
    <function-decl name='devbuf_type_size' mangled-name='devbuf_type_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_type_size@@DEVBUF_0'>
      <parameter type-id='78776bda' name='type'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='devbuf_type_name' mangled-name='devbuf_type_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_type_name@@DEVBUF_0'>
      <parameter type-id='78776bda' name='type'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='devbuf_type_parse' mangled-name='devbuf_type_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_type_parse@@DEVBUF_0'>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='b619b3c1' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_type_holds' mangled-name='devbuf_type_holds' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_type_holds@@DEVBUF_0'>
      <parameter type-id='78776bda' name='wide'/>
      <parameter type-id='78776bda' name='narrow'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='devbuf_scalar_cast' mangled-name='devbuf_scalar_cast' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_scalar_cast@@DEVBUF_0'>
      <parameter type-id='0bfa55a8' name='value'/>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='429317b1' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='selector.c' language='LANG_C11'>
    <class-decl name='devbuf_device_options_s' size-in-bits='192' is-struct='yes' visibility='default' id='5b1fa4b3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='memory_limit' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='disabled_features' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='devbuf_device_options_t' type-id='5b1fa4b3' id='c648b09d'/>
    <qualified-type-def type-id='c648b09d' const='yes' id='4993a84d'/>
    <pointer-type-def type-id='4993a84d' size-in-bits='64' id='3a721a25'/>
    <pointer-type-def type-id='7afc7b97' size-in-bits='64' id='5876ca87'/>
    <function-decl name='devbuf_device_open' mangled-name='devbuf_device_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_device_open@@DEVBUF_0'>
      <parameter type-id='80f4b756' name='selector'/>
      <parameter type-id='3a721a25' name='options'/>
      <parameter type-id='5876ca87' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_device_default' mangled-name='devbuf_device_default' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_device_default@@DEVBUF_0'>
      <parameter type-id='5876ca87' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_gpu_available' mangled-name='devbuf_gpu_available' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_gpu_available@@DEVBUF_0'>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='share.c' language='LANG_C11'>
    <function-decl name='devbuf_share' mangled-name='devbuf_share' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_share@@DEVBUF_0'>
      <parameter type-id='590364b7' name='src'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_cow' mangled-name='devbuf_cow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_cow@@DEVBUF_0'>
      <parameter type-id='590364b7' name='src'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_make_mut' mangled-name='devbuf_make_mut' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_make_mut@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='b'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_move' mangled-name='devbuf_move' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_move@@DEVBUF_0'>
      <parameter type-id='fa17e8c0' name='b'/>
      <parameter type-id='7afc7b97' name='device'/>
      <parameter type-id='78776bda' name='type'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='status.c' language='LANG_C11'>
    <function-decl name='devbuf_status_name' mangled-name='devbuf_status_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_status_name@@DEVBUF_0'>
      <parameter type-id='a4fef3e8' name='status'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='devbuf_last_error' mangled-name='devbuf_last_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_last_error@@DEVBUF_0'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='devbuf_set_error' mangled-name='devbuf_set_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_set_error@@DEVBUF_0'>
      <parameter type-id='a4fef3e8' name='status'/>
      <parameter type-id='80f4b756' name='message'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_version' mangled-name='devbuf_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_version@@DEVBUF_0'>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='structure.c' language='LANG_C11'>
    <qualified-type-def type-id='fa17e8c0' const='yes' id='3d6b2493'/>
    <pointer-type-def type-id='3d6b2493' size-in-bits='64' id='68aacf3b'/>
    <function-decl name='devbuf_contiguous' mangled-name='devbuf_contiguous' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_contiguous@@DEVBUF_0'>
      <parameter type-id='590364b7' name='src'/>
      <parameter type-id='e0154d78' name='order'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_concat' mangled-name='devbuf_concat' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_concat@@DEVBUF_0'>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='68aacf3b' name='parts'/>
      <parameter type-id='9da381c4' name='axis'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_embed_diagonal' mangled-name='devbuf_embed_diagonal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_embed_diagonal@@DEVBUF_0'>
      <parameter type-id='590364b7' name='src'/>
      <parameter type-id='9da381c4' name='axis'/>
      <parameter type-id='9da381c4' name='new_axis'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_tril' mangled-name='devbuf_tril' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_tril@@DEVBUF_0'>
      <parameter type-id='590364b7' name='src'/>
      <parameter type-id='9da381c4' name='k'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_triu' mangled-name='devbuf_triu' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_triu@@DEVBUF_0'>
      <parameter type-id='590364b7' name='src'/>
      <parameter type-id='9da381c4' name='k'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='view.c' language='LANG_C11'>
    <function-decl name='devbuf_slice' mangled-name='devbuf_slice' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_slice@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='b59d7dce' name='start'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_view' mangled-name='devbuf_view' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_view@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='1b399a94' name='access'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_bitcast' mangled-name='devbuf_bitcast' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_bitcast@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='view_axes.c' language='LANG_C11'>
    <function-decl name='devbuf_slice_axis' mangled-name='devbuf_slice_axis' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_slice_axis@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='9da381c4' name='axis'/>
      <parameter type-id='9da381c4' name='start'/>
      <parameter type-id='9da381c4' name='count'/>
      <parameter type-id='9da381c4' name='step'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_select' mangled-name='devbuf_select' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_select@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='9da381c4' name='axis'/>
      <parameter type-id='9da381c4' name='index'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_permute' mangled-name='devbuf_permute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_permute@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='b59d7dce' name='rank'/>
      <parameter type-id='505bed1a' name='axes'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_reverse' mangled-name='devbuf_reverse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_reverse@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='505bed1a' name='axes'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_diagonal' mangled-name='devbuf_diagonal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_diagonal@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='9da381c4' name='axis_a'/>
      <parameter type-id='9da381c4' name='axis_b'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_origin' mangled-name='devbuf_origin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_origin@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <return type-id='505bed1a'/>
    </function-decl>
    <function-decl name='devbuf_translate' mangled-name='devbuf_translate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_translate@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='b59d7dce' name='rank'/>
      <parameter type-id='505bed1a' name='origin'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_crop' mangled-name='devbuf_crop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_crop@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='9da381c4' name='axis'/>
      <parameter type-id='9da381c4' name='min'/>
      <parameter type-id='9da381c4' name='extent'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='view_shapes.c' language='LANG_C11'>
    <function-decl name='devbuf_reshape' mangled-name='devbuf_reshape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_reshape@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='b59d7dce' name='rank'/>
      <parameter type-id='505bed1a' name='shape'/>
      <parameter type-id='e0154d78' name='order'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_broadcast' mangled-name='devbuf_broadcast' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_broadcast@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='b59d7dce' name='rank'/>
      <parameter type-id='505bed1a' name='shape'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_broadcast_in_dim' mangled-name='devbuf_broadcast_in_dim' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_broadcast_in_dim@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='b59d7dce' name='rank'/>
      <parameter type-id='505bed1a' name='shape'/>
      <parameter type-id='b59d7dce' name='count'/>
      <parameter type-id='505bed1a' name='dims'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_as_strided' mangled-name='devbuf_as_strided' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_as_strided@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='9da381c4' name='offset'/>
      <parameter type-id='b59d7dce' name='rank'/>
      <parameter type-id='505bed1a' name='shape'/>
      <parameter type-id='505bed1a' name='strides'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='wrap.c' language='LANG_C11'>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <function-decl name='devbuf_wrap' mangled-name='devbuf_wrap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_wrap@@DEVBUF_0'>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_wrap_const' mangled-name='devbuf_wrap_const' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_wrap_const@@DEVBUF_0'>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_wrap_strided' mangled-name='devbuf_wrap_strided' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_wrap_strided@@DEVBUF_0'>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='rank'/>
      <parameter type-id='505bed1a' name='shape'/>
      <parameter type-id='505bed1a' name='strides'/>
      <parameter type-id='1b399a94' name='access'/>
      <parameter type-id='b7f9d8e6' name='release'/>
      <parameter type-id='eaa32e2f' name='context'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_adopt' mangled-name='devbuf_adopt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_adopt@@DEVBUF_0'>
      <parameter type-id='78776bda' name='type'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='len'/>
      <parameter type-id='1b399a94' name='access'/>
      <parameter type-id='b7f9d8e6' name='release'/>
      <parameter type-id='eaa32e2f' name='context'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='dlpack.c' language='LANG_C11'>
    <pointer-type-def type-id='4572a18f' size-in-bits='64' id='3cfca5d7'/>
    <pointer-type-def type-id='3cfca5d7' size-in-bits='64' id='feb94d47'/>
    <pointer-type-def type-id='9089c088' size-in-bits='64' id='2e154b9e'/>
    <pointer-type-def type-id='2e154b9e' size-in-bits='64' id='3f862c5c'/>
    <class-decl name='devbuf_s' is-struct='yes' visibility='default' is-declaration-only='yes' id='ba3c88c4'/>
    <function-decl name='devbuf_to_dlpack' mangled-name='devbuf_to_dlpack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_to_dlpack@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='3f862c5c' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_to_dlpack_legacy' mangled-name='devbuf_to_dlpack_legacy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_to_dlpack_legacy@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='feb94d47' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_from_dlpack' mangled-name='devbuf_from_dlpack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_from_dlpack@@DEVBUF_0'>
      <parameter type-id='2e154b9e' name='tensor'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_from_dlpack_legacy' mangled-name='devbuf_from_dlpack_legacy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_from_dlpack_legacy@@DEVBUF_0'>
      <parameter type-id='3cfca5d7' name='tensor'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <class-decl name='DLManagedTensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='4572a18f'/>
    <class-decl name='DLManagedTensorVersioned' is-struct='yes' visibility='default' is-declaration-only='yes' id='9089c088'/>
  </abi-instr>
  <abi-instr address-size='64' path='files.c' language='LANG_C11'>
    <enum-decl name='devbuf_format_e' id='59213ae6'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='DEVBUF_FORMAT_NPY' value='0'/>
      <enumerator name='DEVBUF_FORMAT_KRNL_JSON' value='1'/>
      <enumerator name='DEVBUF_FORMAT_KRNL_BINCODE' value='2'/>
      <enumerator name='DEVBUF_FORMAT_MAX_ENUM' value='2147483647'/>
    </enum-decl>
    <typedef-decl name='devbuf_format_t' type-id='59213ae6' id='49a0d26d'/>
    <class-decl name='devbuf_s' is-struct='yes' visibility='default' is-declaration-only='yes' id='ba3c88c5'/>
    <function-decl name='devbuf_save' mangled-name='devbuf_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_save@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='49a0d26d' name='format'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_serialize' mangled-name='devbuf_serialize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_serialize@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='49a0d26d' name='format'/>
      <parameter type-id='9da3a85e' name='bytes'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_load' mangled-name='devbuf_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_load@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_deserialize' mangled-name='devbuf_deserialize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_deserialize@@DEVBUF_0'>
      <parameter type-id='7afc7b97' name='device'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='b59d7dce' name='bytes'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='halide.c' language='LANG_C11'>
    <pointer-type-def type-id='1691f922' size-in-bits='64' id='945ff890'/>
    <pointer-type-def type-id='945ff890' size-in-bits='64' id='4d148cce'/>
    <class-decl name='devbuf_s' is-struct='yes' visibility='default' is-declaration-only='yes' id='ba3c88c6'/>
    <class-decl name='halide_buffer_t' is-struct='yes' visibility='default' is-declaration-only='yes' id='1691f922'/>
    <function-decl name='devbuf_to_halide' mangled-name='devbuf_to_halide' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_to_halide@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='4d148cce' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
    <function-decl name='devbuf_halide_release' mangled-name='devbuf_halide_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_halide_release@@DEVBUF_0'>
      <parameter type-id='945ff890' name='exported'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='devbuf_from_halide' mangled-name='devbuf_from_halide' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_from_halide@@DEVBUF_0'>
      <parameter type-id='945ff890' name='buffer'/>
      <parameter type-id='9da3a85e' name='out'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='print.c' language='LANG_C11'>
    <class-decl name='devbuf_s' is-struct='yes' visibility='default' is-declaration-only='yes' id='ba3c88c7'/>
    <function-decl name='devbuf_print' mangled-name='devbuf_print' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='devbuf_print@@DEVBUF_0'>
      <parameter type-id='590364b7' name='b'/>
      <parameter type-id='822cd80b' name='file'/>
      <return type-id='a4fef3e8'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
