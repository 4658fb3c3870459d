#define SPV_ENABLE_UTILITY_CODE
#include "spirv/instruction.h"

/* The header's function is inline, and this gives it a definition. */
extern void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType); /* NOLINT */

/* Of SPV_KHR_cooperative_matrix, which is newer than the headers of some systems. */
enum { OP_MATRIX_TYPE = 4456, OP_MATRIX_LOAD, OP_MATRIX_STORE, OP_MATRIX_MULTIPLY_ADD };

uint32_t result_place(const uint32_t *instruction) {
    const uint32_t opcode = opcode_of(instruction);
    bool has_result, has_type;
    SpvHasResultAndType((SpvOp)opcode, &has_result, &has_type);
    if (opcode == OP_MATRIX_LOAD || opcode == OP_MATRIX_MULTIPLY_ADD)
        return 2;
    return opcode == OP_MATRIX_TYPE ? 1 : (uint32_t)has_result + has_type;
}

/* An access may end in a mask, and in what that announces: an alignment, and the ids of scopes. */
static bool is_access_literal(const uint32_t *instruction, uint32_t mask_place, uint32_t place) {
    return place == mask_place ||
           (place == mask_place + 1 && instruction[mask_place] & SpvMemoryAccessAlignedMask);
}

bool is_literal(const uint32_t *instruction, uint32_t place) {
    const uint32_t opcode = opcode_of(instruction);
    if (opcode >= SpvOpGroupNonUniformIAdd && opcode <= SpvOpGroupNonUniformLogicalXor)
        return place == 4;
    switch (opcode) {
    case SpvOpCapability:
    case SpvOpExtension: return true;
    case SpvOpExecutionMode:
    case SpvOpDecorate:
    case SpvOpMemberDecorate:
    case SpvOpTypeForwardPointer:
    case SpvOpSelectionMerge: return place >= 2;
    case SpvOpTypePointer: return place == 2;
    case SpvOpLoopMerge:
    case SpvOpFunction:
    case SpvOpVariable: return place == 3;
    case SpvOpGroupNonUniformBallotBitCount:
    case SpvOpExtInst: return place == 4;
    case SpvOpExtInstImport:
    case SpvOpTypeInt:
    case SpvOpTypeFloat: return place >= 2;
    case SpvOpTypeVector:
    case SpvOpConstant:
    case SpvOpSpecConstant:
    case SpvOpSpecConstantOp: return place >= 3; /* the last is always worked out */
    case SpvOpCompositeExtract: return place >= 4;
    case SpvOpCompositeInsert:
    case SpvOpVectorShuffle: return place >= 5;
    case OP_MATRIX_MULTIPLY_ADD: return place == 6;
    case SpvOpStore: return is_access_literal(instruction, 3, place);
    case SpvOpLoad: return is_access_literal(instruction, 4, place);
    case OP_MATRIX_STORE: return is_access_literal(instruction, 5, place);
    case OP_MATRIX_LOAD: return is_access_literal(instruction, 6, place);
    default: return false;
    }
}

bool is_pure(uint32_t opcode) {
    return opcode == SpvOpExtInst || opcode == SpvOpAccessChain ||
           (opcode >= SpvOpVectorExtractDynamic && opcode <= SpvOpTranspose) ||
           (opcode >= SpvOpConvertFToU && opcode <= SpvOpBitCount);
}

bool is_componentwise(uint32_t opcode) {
    return (opcode >= SpvOpConvertFToU && opcode <= SpvOpConvertUToF) ||
           (opcode >= SpvOpSNegate && opcode <= SpvOpFMod) ||
           (opcode >= SpvOpIsNan && opcode <= SpvOpBitCount);
}
