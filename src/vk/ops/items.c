#include "vk/ops/items.h"

#include "base/types.h"

enum {
    /* Up to this many channels are reordered in registers, and this many vectors held for that. */
    MOST_CHANNELS = 8,
    MOST_CHANNEL_VECTORS = 32,
    /* A shorter row that does not end with a vector is better off with narrower, whole ones. */
    SHORT_ROW = 256,
    /* Shorter rows of an output lose more by their partial vectors than flat items cost. */
    FLAT_ROW_BYTES = 320,
    /* Up to here they still have many. Narrow items then leave fewer lanes to store one by one, and
     * each load of a strided source touches fewer cache lines. */
    RAGGED_ROW_BYTES = 2048,
    SCATTERED_LANES = 4,
};

static uint64_t first_element(const operand_t *operand) {
    return operand_address(operand) / type_size(operand->type);
}

/* The widest operand moves 16 bytes at a time, so a group's accesses to each are contiguous. */
static uint64_t widest_lanes(const loop_t *loop, size_t along) {
    uint64_t lanes = VECTOR_BYTES;
    for (size_t i = 0; i < loop->operand_count; i++) {
        const operand_t *operand = loop_operand(loop, i);
        if (i == 0 || (operand->allocation && operand->strides[along] != 0))
            lanes = MIN(lanes, VECTOR_BYTES / type_size(operand->type));
    }
    return lanes;
}

/* ---- Channels ---- */

static int64_t pitch_along(const loop_t *loop, size_t index, size_t pixels, size_t channels) {
    const operand_t *operand = loop_operand(loop, index);
    const int64_t pitch = operand->strides[pixels];
    const bool interleaves = operand->allocation && magnitude(operand->strides[channels]) == 1 &&
                             pitch >= loop->extents[channels] && pitch <= MOST_CHANNELS;
    return interleaves ? pitch : 0;
}

static bool suits_channels(const loop_t *loop, size_t output_count, size_t pixels,
                           size_t channels) {
    const int64_t count = loop->extents[channels];
    if (count > MOST_CHANNELS || count * (int64_t)loop->operand_count > MOST_CHANNEL_VECTORS)
        return false;
    bool is_needed = false;
    for (size_t i = 0; i < loop->operand_count; i++) {
        const int64_t *strides = loop_operand(loop, i)->strides;
        const int64_t pitch = pitch_along(loop, i, pixels, channels);
        if ((i < output_count && (pitch != count || strides[channels] < 0) &&
             strides[pixels] != 1) ||
            magnitude(strides[channels]) * count >= LAUNCH_SPAN_LIMIT / 2)
            return false;
        is_needed |= pitch != 0;
    }
    return is_needed;
}

/* Their axis, where the pixels are along axis 0 or, if it is that, along axis 1; or else the rank.
 */
static size_t find_channels(const loop_t *loop, size_t output_count) {
    if (loop->rank > 1 && suits_channels(loop, output_count, 1, 0) &&
        (widest_lanes(loop, 0) > lowest_bit((uint64_t)loop->extents[0]) ||
         magnitude(loop_operand(loop, loop->operand_count - 1)->strides[0]) > 1))
        return 0;
    size_t axis = 1;
    while (axis < loop->rank && !suits_channels(loop, output_count, 0, axis))
        axis++;
    return axis;
}

bool has_channels(const loop_t *loop, size_t output_count) {
    return find_channels(loop, output_count) < loop->rank;
}

bool plan_channels(loop_t *loop, size_t output_count) {
    const size_t axis = find_channels(loop, output_count);
    if (axis == loop->rank)
        return false;
    loop_swap_axes(loop, 1, axis);
    bool runs_backwards = true; /* as where BGR becomes planes of RGB */
    for (size_t i = 0; i < loop->operand_count; i++)
        runs_backwards &= pitch_along(loop, i, 0, 1) == 0 || loop_operand(loop, i)->strides[1] < 0;
    if (runs_backwards)
        loop_turn_axis(loop, 1);
    return true;
}

/* ---- Lanes ---- */

/* Has a low bit set where some row of the operand starts at another lane than that of `other`, or,
 * without one, than lane 0. Interleaved channels lie within the rows. */
static uint64_t misalignment(const loop_t *loop, const operand_t *operand, const operand_t *other,
                             bool is_interleaved) {
    uint64_t bits = first_element(operand) - (other ? first_element(other) : 0);
    for (size_t axis = is_interleaved ? 2 : 1; axis < loop->rank; axis++)
        bits |= (uint64_t)(operand->strides[axis] - (other ? other->strides[axis] : 0));
    return bits;
}

static bool is_interleaved(const items_t *items, const loop_t *loop, size_t index) {
    return items->channels > 1 && pitch_along(loop, index, 0, 1) != 0 &&
           loop_operand(loop, index)->strides[1] == 1;
}

static size_t first_dense(const loop_t *loop) {
    size_t index = 0;
    while (index < loop->operand_count &&
           !(loop_operand(loop, index)->allocation && loop_operand(loop, index)->strides[0] == 1))
        index++;
    return index;
}

bool outputs_are_dense(const loop_t *loop, size_t output_count) {
    bool are_dense = true;
    for (size_t i = 0; i < output_count; i++)
        are_dense &= loop_is_dense(loop, i);
    return are_dense;
}

/* Whether the output's rows are shorter than that, and are not whole vectors. */
static bool is_ragged(const loop_t *loop, uint64_t bytes) {
    const uint64_t length = (uint64_t)loop->extents[0];
    return loop->rank > 1 && length * type_size(loop->operands[0].type) < bytes &&
           ((length | misalignment(loop, loop->operands, NULL, false)) &
            (widest_lanes(loop, 0) - 1)) != 0;
}

static bool is_strided(const loop_t *loop, size_t index, size_t axis) {
    return loop_operand(loop, index)->allocation &&
           magnitude(loop_operand(loop, index)->strides[axis]) > 1;
}

/* With axis 0 for channels and axis 1 for pixels: whether all operands move in wide vectors. */
static bool has_wide_pixels(const loop_t *loop) {
    for (size_t i = 0; i < loop->operand_count; i++)
        if (is_strided(loop, i, 1) && pitch_along(loop, i, 1, 0) == 0)
            return false;
    const uint64_t lanes = widest_lanes(loop, 1);
    return 2 * lowest_bit(lanes | misalignment(loop, loop->operands, NULL, true)) >= lanes;
}

static bool suits_flat(const loop_t *loop, const formula_t *formula) {
    const size_t outputs = formula->output_count;
    if (loop->rank == 1 || formula->rounds > 0 || !outputs_are_dense(loop, outputs))
        return false;
    for (size_t i = outputs; i < loop->operand_count; i++)
        if (!loop_operand(loop, i)->allocation)
            return false;
    const size_t channels = find_channels(loop, outputs);
    if (channels < loop->rank)
        return channels == 0 && !has_wide_pixels(loop);
    return is_ragged(loop, FLAT_ROW_BYTES);
}

/* Plain steps through wider elements keep up with the memory as they are. */
static bool scatters(const loop_t *loop) {
    bool has_steps = false;
    for (size_t i = 0; i < loop->operand_count; i++)
        has_steps |= is_strided(loop, i, 0);
    return (has_steps && (loop->rank > 2 || widest_lanes(loop, 0) == VECTOR_BYTES)) ||
           is_ragged(loop, RAGGED_ROW_BYTES);
}

static items_t choose_flat_items(const loop_t *loop, size_t output_count, uint64_t most_elements) {
    uint64_t lanes = UINT64_C(1) << log2_floor(most_elements);
    for (size_t i = 0; i < loop->operand_count; i++)
        lanes = MIN(lanes, VECTOR_BYTES / type_size(loop_operand(loop, i)->type));
    return (items_t){output_count, .anchor = 0, lanes, .channels = 1, .is_flat = true};
}

items_t choose_items(loop_t *loop, const formula_t *formula, uint64_t most_elements) {
    if (suits_flat(loop, formula))
        return choose_flat_items(loop, formula->output_count, most_elements);
    const bool by_channels = formula->rounds == 0 && loop->operand_count > 1 &&
                             plan_channels(loop, formula->output_count);
    const uint64_t length = (uint64_t)loop->extents[0];
    items_t items = {formula->output_count, by_channels ? loop->operand_count : first_dense(loop),
                     widest_lanes(loop, 0), by_channels ? (uint64_t)loop->extents[1] : 1,
                     .is_scattered = formula->rounds == 0 && !by_channels && scatters(loop)};
    if (items.is_scattered)
        items.lanes = MIN(items.lanes, SCATTERED_LANES);
    if (loop->rank > 1 || formula->rounds > 0) /* short rows would leave most lanes empty */
        items.lanes = MIN(items.lanes, UINT64_C(1) << log2_floor(length));
    if (formula->rounds > 0 && length < SHORT_ROW && length % 2 == 0)
        items.lanes = MIN(items.lanes, lowest_bit(length));
    while (items.lanes > 1 && items.lanes * items.channels > most_elements)
        items.lanes /= 2;
    for (size_t i = 0; i < items.output_count; i++) {
        const operand_t *output = loop_operand(loop, i);
        if (by_channels)
            items.lanes = lowest_bit(
                items.lanes | misalignment(loop, output, NULL, is_interleaved(&items, loop, i)));
        else if (output->strides[0] != 1 && output->strides[0] != 0)
            items.lanes = 1;
    }
    return items;
}

uint64_t row_length(const items_t *items, const loop_t *loop) {
    return (uint64_t)(items->is_flat ? loop_elements(loop) : loop->extents[0]);
}

uint64_t items_in_row(const items_t *items, const loop_t *loop) {
    uint64_t lead = 0;
    if (items->anchor < loop->operand_count) {
        const operand_t *anchor = loop_operand(loop, items->anchor);
        lead = first_element(anchor) & (items->lanes - 1);
        for (size_t axis = 1; axis < loop->rank && !items->is_flat; axis++)
            if ((uint64_t)anchor->strides[axis] & (items->lanes - 1))
                lead = items->lanes - 1;
    }
    return divide_up(lead + row_length(items, loop), items->lanes);
}

/* ---- Modes ---- */

static bool is_in_step(const items_t *items, const loop_t *loop, size_t index) {
    const operand_t *anchor =
        items->anchor < loop->operand_count ? loop_operand(loop, items->anchor) : NULL;
    return (misalignment(loop, loop_operand(loop, index), anchor,
                         is_interleaved(items, loop, index)) &
            (items->lanes - 1)) == 0;
}

bool items_would_overread(const items_t *items, const loop_t *loop, size_t index) {
    const operand_t *operand = loop_operand(loop, index);
    if (index < items->output_count || !operand->allocation ||
        !chunk_of(operand->allocation)->is_foreign)
        return false;
    if (is_interleaved(items, loop, index))
        return !is_in_step(items, loop, index) || operand->strides[0] != loop->extents[1] ||
               (uint64_t)loop->extents[0] % items->lanes != 0;
    return items->lanes > 1 && magnitude(operand->strides[0]) == 1 &&
           !operand_has_room(loop, index) &&
           !(is_in_step(items, loop, index) &&
             operand_is_whole_vectors(loop, index, 0, items->lanes));
}

uint32_t items_pitch(const items_t *items, const loop_t *loop, size_t index) {
    return is_interleaved(items, loop, index) && !items_would_overread(items, loop, index)
               ? (uint32_t)loop_operand(loop, index)->strides[0]
               : 0;
}

static uint32_t flat_mode(const items_t *items, const loop_t *loop, size_t index) {
    const operand_t *operand = loop_operand(loop, index);
    const uint64_t shift = (first_element(operand) - first_element(loop->operands)) % items->lanes;
    if (loop_is_dense(loop, index) &&
        (index < items->output_count || operand_has_room(loop, index)))
        return shift == 0 ? MODE_ALIGNED : MODE_SHIFTED;
    if (loop_region(loop, index).bytes == type_size(operand->type))
        return MODE_REPEATED;
    uint32_t axis = 0;
    for (int64_t lap = loop->extents[0]; lap + 1 < (int64_t)items->lanes && axis + 1 < loop->rank;)
        lap *= loop->extents[++axis];
    return MODE_WRAPPED + axis;
}

uint32_t items_mode(const items_t *items, const loop_t *loop, size_t index) {
    const operand_t *operand = loop_operand(loop, index);
    if (items->is_flat)
        return flat_mode(items, loop, index);
    if (!operand->allocation)
        return MODE_COUNTED;
    if (items_would_overread(items, loop, index))
        return MODE_STRIDED;
    switch (is_interleaved(items, loop, index) ? 1 : operand->strides[0]) {
    case 1: return is_in_step(items, loop, index) ? MODE_ALIGNED : MODE_SHIFTED;
    case -1: return items->lanes > 1 ? MODE_REVERSED : MODE_STRIDED;
    case 0: return MODE_REPEATED;
    default: return MODE_STRIDED;
    }
}
