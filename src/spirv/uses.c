/* Follows pointers from the global variables to the instructions that store through them. What a
 * shader declares would not do: most leave `readonly` off the buffers that they only read. */
#include "spirv/index.h"

#include "base/error.h"

static void mark_used(const spirv_index_t *index, uint32_t at, uint32_t first, uint32_t end) {
    for (uint32_t number = first; number < end; number++)
        spirv_id(index, spirv_operand(index, at, number)->variable)->is_used = true;
}

static void mark_written(spirv_index_t *index, const spirv_id_t *pointer) {
    spirv_id_t *variable = spirv_id(index, pointer->variable);
    variable->is_used = variable->is_written = true;
    if (pointer->is_followed && pointer->member - 1 < KERNEL_MAX_PARAMETERS)
        index->written_members |= UINT64_C(1) << (pointer->member - 1);
}

/* For an instruction whose result points where its first operand does. */
static void derive(const spirv_index_t *index, uint32_t at) {
    const uint32_t opcode = spirv_opcode(index, at);
    const spirv_id_t *source = spirv_operand(index, at, 3);
    spirv_id_t *result = spirv_operand(index, at, 2);
    mark_used(index, at, 3, 4);
    /* Only the load of a push constant gives an address that stands for an argument. */
    if (result == index->ids || (opcode == SpvOpLoad && (!source->member || source->is_followed)))
        return;
    result->variable = source->variable;
    result->member = source->member;
    result->is_followed = source->is_followed || opcode == SpvOpLoad;
    if ((opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain) &&
        spirv_word(index, source->at, 3) == SpvStorageClassPushConstant && source->variable)
        result->member = spirv_operand(index, at, 4)->value + 1;
}

static void follow(spirv_index_t *index, uint32_t at) {
    const uint32_t opcode = spirv_opcode(index, at);
    switch (opcode) {
    case SpvOpLoad:
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpImageTexelPointer:
    case SpvOpCopyObject:
    case SpvOpConvertUToPtr:
    case SpvOpBitcast: derive(index, at); break;
    case SpvOpStore:
    case SpvOpAtomicStore:
    case SpvOpCopyMemory:
        mark_written(index, spirv_operand(index, at, 1));
        mark_used(index, at, 2, 3);
        break;
    case SpvOpArrayLength: mark_used(index, at, 3, 4); break;
    case SpvOpFunctionCall:
    case SpvOpSelect:
    case SpvOpPhi: mark_used(index, at, 3, spirv_length(index, at)); break;
    default:
        if (opcode >= SpvOpAtomicExchange && opcode <= SpvOpAtomicXor)
            mark_written(index, spirv_operand(index, at, 3));
    }
}

/* Puts a function on the list that starts at `pending`, unless it has been there. */
static devbuf_status_t reach(const spirv_index_t *index, uint32_t id, uint32_t *pending) {
    spirv_id_t *function = spirv_id(index, id);
    if (spirv_opcode(index, function->at) != SpvOpFunction)
        return FAIL(DEVBUF_ERR_BAD_KERNEL, "the module is truncated: function %u is missing", id);
    if (!function->is_used) {
        function->is_used = true;
        function->next_function = *pending;
        *pending = id;
    }
    return DEVBUF_OK;
}

devbuf_status_t spirv_mark_uses(spirv_index_t *index, uint32_t function) {
    uint32_t pending = 0;
    TRY(reach(index, function, &pending));
    while (pending) {
        uint32_t at = spirv_id(index, pending)->at;
        pending = spirv_id(index, pending)->next_function;
        for (; spirv_opcode(index, at) != SpvOpFunctionEnd; at += spirv_length(index, at)) {
            follow(index, at);
            if (spirv_opcode(index, at) == SpvOpFunctionCall)
                TRY(reach(index, spirv_word(index, at, 3), &pending));
        }
    }
    return DEVBUF_OK;
}
