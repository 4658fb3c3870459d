/* Types and constants. Each is defined before its use, so one pass needs no recursion. */
#include "spirv/index.h"

#include "base/arithmetic.h"
#include "base/convert.h"
#include "base/error.h"
#include "base/heap.h"
#include "base/types.h"

#include <stdlib.h>
#include <string.h>

static uint32_t saturate(uint64_t bytes) {
    return (uint32_t)MIN(bytes, UINT32_MAX);
}

static void define_scalar(spirv_id_t *type, type_class_t wanted, uint32_t bits) {
    /* Downwards, to end on f16: SPIR-V 1.5 has no bf16. */
    for (devbuf_type_t known = DEVBUF_BOOL; known >= DEVBUF_U8; known--)
        if (type_class(known) == wanted && type_size(known) * 8 == bits)
            type->scalar = known;
    type->bytes = type->alignment = type->scalar ? bits / 8 : 0;
}

static void define_sequence(const spirv_index_t *index, spirv_id_t *type, uint32_t count) {
    const spirv_id_t *element = spirv_operand(index, type->at, 2);
    uint32_t stride = element->bytes;
    spirv_decoration(index, type, WHOLE_ID, SpvDecorationArrayStride, &stride);
    type->bytes = saturate((uint64_t)stride * count);
    type->alignment = element->alignment;
    type->scalar = element->scalar;
}

uint32_t spirv_member_bytes(const spirv_index_t *index, const spirv_id_t *type, uint32_t member) {
    const spirv_id_t *own = spirv_operand(index, type->at, 2 + member);
    uint32_t stride = 0;
    if (spirv_opcode(index, own->at) != SpvOpTypeMatrix ||
        !spirv_decoration(index, type, member, SpvDecorationMatrixStride, &stride))
        return own->bytes;
    const bool by_rows = spirv_decoration(index, type, member, SpvDecorationRowMajor, NULL);
    const uint32_t counted = by_rows ? spirv_operand(index, own->at, 2)->at : own->at;
    return saturate((uint64_t)stride * spirv_word(index, counted, 3));
}

static void define_struct(const spirv_index_t *index, spirv_id_t *type) {
    const uint32_t count = spirv_length(index, type->at) - 2;
    for (uint32_t member = 0; member < count; member++) {
        const spirv_id_t *own = spirv_operand(index, type->at, 2 + member);
        uint32_t offset = type->bytes; /* shared memory has no layout of its own */
        spirv_decoration(index, type, member, SpvDecorationOffset, &offset);
        const uint64_t end = (uint64_t)offset + spirv_member_bytes(index, type, member);
        type->bytes = MAX(type->bytes, saturate(end));
        type->alignment = MAX(type->alignment, own->alignment);
        type->scalar = count == 1 ? own->scalar : 0;
    }
}

static void define_type(const spirv_index_t *index, spirv_id_t *type) {
    const uint32_t first = spirv_word(index, type->at, 2), second = spirv_word(index, type->at, 3);
    switch (spirv_opcode(index, type->at)) {
    case SpvOpTypeBool: define_scalar(type, CLASS_BOOL, 8); break;
    case SpvOpTypeInt: define_scalar(type, second ? CLASS_SIGNED : CLASS_UNSIGNED, first); break;
    case SpvOpTypeFloat: define_scalar(type, CLASS_FLOAT, first); break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: define_sequence(index, type, second); break;
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray: define_sequence(index, type, spirv_id(index, second)->value); break;
    case SpvOpTypeStruct: define_struct(index, type); break;
    default: break;
    }
}

static devbuf_status_t convert_constant(const devbuf_scalar_t *given, devbuf_type_t type,
                                        uint32_t id, devbuf_scalar_t *out) {
    if (!type_is_known(given->type))
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "constant %u has the unknown type %d", id,
                    (int)given->type);
    /* In C, `true` and a comparison are ints. */
    const bool takes_integers = type_is_integer(type) || type == DEVBUF_BOOL;
    if (given->type != type && !(type_is_integer(given->type) && takes_integers))
        return FAIL(DEVBUF_ERR_TYPE_MISMATCH, "constant %u is %s, but the shader declares %s", id,
                    type_name(given->type), type_name(type));
    *out = scalar_convert(given, type);
    if (given->type == type)
        return DEVBUF_OK;
    const int64_t before = scalar_convert(given, DEVBUF_I64).value.i64;
    if (before != scalar_convert(out, DEVBUF_I64).value.i64 ||
        (before < 0 && type_class(given->type) != type_class(type)))
        return FAIL(DEVBUF_ERR_NOT_REPRESENTABLE, "constant %u does not fit the shader's %s", id,
                    type_name(type));
    return DEVBUF_OK;
}

static devbuf_status_t specialise(const spirv_index_t *index, spirv_id_t *constant) {
    const devbuf_kernel_options_t *options = index->options;
    const devbuf_type_t type = spirv_operand(index, constant->at, 1)->scalar;
    uint32_t id = 0;
    if (!spirv_decoration(index, constant, WHOLE_ID, SpvDecorationSpecId, &id) || !type ||
        id >= options->constant_count || !options->constants[id].type)
        return DEVBUF_OK;
    devbuf_scalar_t value;
    TRY(convert_constant(&options->constants[id], type, id, &value));
    constant->value = scalar_convert(&value, DEVBUF_U32).value.u32;
    if (type == DEVBUF_BOOL) /* which Vulkan takes as a word */
        value = scalar_convert(&value, DEVBUF_U32);
    spirv_constant_t *set = &index->interface->constants[id];
    *set = (spirv_constant_t){.id = id, .bytes = (uint32_t)type_size(value.type)};
    memcpy(&set->bits, &value.value, set->bytes);
    return DEVBUF_OK;
}

/* The arithmetic that sizes an array in practice. */
static uint32_t evaluate(const spirv_index_t *index, uint32_t at) {
    const uint32_t a = spirv_operand(index, at, 4)->value, b = spirv_operand(index, at, 5)->value;
    if (a == 0) /* perhaps unknown */
        return 0;
    switch (spirv_word(index, at, 3)) {
    case SpvOpIAdd: return a + b;
    case SpvOpISub: return b ? a - b : 0;
    case SpvOpIMul: return a * b;
    case SpvOpUDiv: return b ? a / b : 0;
    default: return 0;
    }
}

static devbuf_status_t define(spirv_index_t *index, uint32_t at) {
    const uint32_t opcode = spirv_opcode(index, at);
    const bool is_type = opcode >= SpvOpTypeBool && opcode <= SpvOpTypeForwardPointer;
    if (!is_type && (opcode < SpvOpConstant || opcode > SpvOpFunction) && opcode != SpvOpVariable)
        return DEVBUF_OK;
    const uint32_t id = spirv_word(index, at, is_type ? 1 : 2);
    spirv_id_t *defined = spirv_id(index, id);
    if (defined == index->ids || defined->at)
        return FAIL(DEVBUF_ERR_BAD_KERNEL,
                    "the module is damaged: id %u, at word %u, is out of range or not new", id, at);
    if (opcode == SpvOpTypePointer || opcode == SpvOpTypeForwardPointer)
        defined->bytes = defined->alignment = sizeof(uint64_t);
    if (opcode != SpvOpTypeForwardPointer)
        defined->at = at;
    if (is_type)
        define_type(index, defined);
    else if (opcode == SpvOpVariable)
        defined->variable = id;
    else if (opcode == SpvOpConstant || opcode == SpvOpSpecConstant)
        defined->value = spirv_word(index, at, 3);
    else if (opcode == SpvOpSpecConstantOp)
        defined->value = evaluate(index, at);
    const bool is_settable = opcode >= SpvOpSpecConstantTrue && opcode <= SpvOpSpecConstant;
    return is_settable ? specialise(index, defined) : DEVBUF_OK;
}

/* Until here the constants stand at their ids, with gaps. */
static devbuf_status_t gather_constants(const spirv_index_t *index) {
    spirv_interface_t *interface = index->interface;
    for (size_t id = 0; id < index->options->constant_count; id++) {
        if (interface->constants[id].bytes)
            interface->constants[interface->constant_count++] = interface->constants[id];
        else if (index->options->constants[id].type)
            return FAIL(DEVBUF_ERR_INVALID_ARGUMENT,
                        "the shader has no constant with id %zu; a scalar of type 0 skips an id",
                        id);
    }
    return DEVBUF_OK;
}

devbuf_status_t spirv_define(spirv_index_t *index) {
    const size_t count = MAX(index->options->constant_count, 1);
    index->interface->constants = heap_calloc(count, sizeof(spirv_constant_t));
    if (!index->interface->constants)
        return FAIL_HOST_MEMORY(count * sizeof(spirv_constant_t));
    bool is_in_function = false;
    FOR_EACH_INSTRUCTION(index, at) {
        if (!is_in_function)
            TRY(define(index, at));
        const uint32_t opcode = spirv_opcode(index, at);
        if (opcode == SpvOpFunction || opcode == SpvOpFunctionEnd)
            is_in_function = opcode == SpvOpFunction;
    }
    return gather_constants(index);
}
