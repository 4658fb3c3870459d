#include "spirv/fold.h"

#include <spirv/unified1/GLSL.std.450.h>

bool can_be_known(const residue_t *residue, uint32_t type) {
    const uint32_t *at = residue->ids[type].definition;
    return opcode_of(at) == SpvOpTypeBool || (opcode_of(at) == SpvOpTypeInt && at[2] == 32);
}

static bool compute(uint32_t opcode, uint32_t a, uint32_t b, uint32_t *result) {
    const int32_t signed_a = (int32_t)a, signed_b = (int32_t)b;
    switch (opcode) {
    case SpvOpBitcast: *result = a; break;
    case SpvOpSNegate: *result = -a; break;
    case SpvOpNot: *result = ~a; break;
    case SpvOpLogicalNot: *result = !a; break;
    case SpvOpIAdd: *result = a + b; break;
    case SpvOpISub: *result = a - b; break;
    case SpvOpIMul: *result = a * b; break;
    case SpvOpUDiv: *result = b ? a / b : 0; break;
    case SpvOpUMod: *result = b ? a % b : 0; break;
    case SpvOpShiftLeftLogical: *result = a << b % 32; break;
    case SpvOpShiftRightLogical: *result = a >> b % 32; break;
    case SpvOpLogicalAnd:
    case SpvOpBitwiseAnd: *result = a & b; break;
    case SpvOpLogicalOr:
    case SpvOpBitwiseOr: *result = a | b; break;
    case SpvOpBitwiseXor: *result = a ^ b; break;
    case SpvOpLogicalEqual:
    case SpvOpIEqual: *result = a == b; break;
    case SpvOpLogicalNotEqual:
    case SpvOpINotEqual: *result = a != b; break;
    case SpvOpULessThan: *result = a < b; break;
    case SpvOpULessThanEqual: *result = a <= b; break;
    case SpvOpUGreaterThan: *result = a > b; break;
    case SpvOpUGreaterThanEqual: *result = a >= b; break;
    case SpvOpSLessThan: *result = signed_a < signed_b; break;
    case SpvOpSLessThanEqual: *result = signed_a <= signed_b; break;
    case SpvOpSGreaterThan: *result = signed_a > signed_b; break;
    case SpvOpSGreaterThanEqual: *result = signed_a >= signed_b; break;
    default: return false;
    }
    return true;
}

/* Whether the result is just one operand, where the other has these bits. */
static bool is_neutral(uint32_t opcode, uint32_t bits, bool is_second) {
    switch (opcode) {
    case SpvOpIAdd:
    case SpvOpLogicalOr:
    case SpvOpBitwiseOr:
    case SpvOpBitwiseXor: return bits == 0;
    case SpvOpISub:
    case SpvOpShiftLeftLogical:
    case SpvOpShiftRightLogical: return bits == 0 && is_second;
    case SpvOpIMul:
    case SpvOpLogicalAnd: return bits == 1;
    case SpvOpBitwiseAnd: return bits == UINT32_MAX;
    default: return false;
    }
}

/* Whether an operand with these bits is the result. */
static bool absorbs(uint32_t opcode, uint32_t bits) {
    return bits == 0 ? opcode == SpvOpIMul || opcode == SpvOpBitwiseAnd || opcode == SpvOpLogicalAnd
                     : opcode == SpvOpLogicalOr;
}

/* An id that has the instruction's value, though perhaps another type; or 0. */
static uint32_t simplify(residue_t *residue, const uint32_t *at) {
    const uint32_t opcode = opcode_of(at);
    uint32_t a, b, bits;
    if (opcode == SpvOpExtInst && (at[4] == GLSLstd450UMin || at[4] == GLSLstd450UMax) &&
        residue_knows(residue, at[5], &a) && residue_knows(residue, at[6], &b))
        return at[(a < b) == (at[4] == GLSLstd450UMin) ? 5 : 6];
    if (opcode == SpvOpSelect)
        return residue_knows(residue, at[3], &a) || at[4] == at[5] ? at[a ? 4 : 5] : 0;
    if (opcode == SpvOpBitcast && opcode_of(definition_of(residue, at[3])) == SpvOpBitcast)
        return definition_of(residue, at[3])[3];
    if (!compute(opcode, 0, 0, &bits) || !can_be_known(residue, at[1]))
        return 0;
    const uint32_t first = at[3], second = at[length_of(at) - 1];
    const bool knows_a = residue_knows(residue, first, &a);
    const bool knows_b = residue_knows(residue, second, &b);
    if (knows_a && knows_b && compute(opcode, a, b, &bits))
        return residue_constant(residue, at[1], bits);
    if ((knows_b && is_neutral(opcode, b, true)) || (knows_a && absorbs(opcode, a)))
        return first;
    if ((knows_a && is_neutral(opcode, a, false)) || (knows_b && absorbs(opcode, b)))
        return second;
    return 0;
}

uint32_t fold(residue_t *residue, const uint32_t *at, uint16_t decoration) {
    const uint32_t simpler = simplify(residue, at);
    return simpler && definition_of(residue, simpler)[1] == at[1]
               ? simpler
               : residue_share(residue, at, decoration);
}
