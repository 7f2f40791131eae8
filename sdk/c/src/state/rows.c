#include "state/rows.h"

enum { X, Y, Z, YAW };
enum { HAS_STEP = 1, HAS_RISE = 2, HAS_REST = 4 };

thr_row_codec thr_row_codec_of(const thr_description *description, throng_level level) {
    const thr_level_settings *settings = &description->levels[level];
    return (thr_row_codec){level, settings->angle_bits, settings->stride,
                           settings->dropped_bits < 14 ? 14 - settings->dropped_bits : 0};
}

thr_span thr_span_of(int32_t tick, int32_t newer_tick, int32_t older_tick) {
    uint32_t age = (uint32_t)tick - (uint32_t)newer_tick;
    uint32_t ratio = older_tick == THR_NO_TICK || age >= 65536 ? 0 : (age << 8) / (uint32_t)(newer_tick - older_tick);
    return (thr_span){ratio > 8192 ? 0 : ratio, age >= 1U << 15 ? 15 : thr_bit_length(age)};
}

void thr_read_absolute(const thr_row_codec *codec, thr_reader *reader, const thr_type *type, const thr_origin *origin,
                       uint32_t *row) {
    uint32_t field = 0;
    for (; field < 3 && type->movement; field++) {
        unsigned order = field == Z ? 0 : origin ? origin->order : codec->order;
        row[field] = (uint32_t)thr_signed(reader, order) + (origin ? origin->position[field] : 0);
    }
    for (; field < type->movement_fields; field++) row[field] = thr_bits(reader, codec->angle_bits);
    for (; field < type->field_counts[codec->level]; field++) row[field] = thr_bits(reader, type->widths[field]);
}

static int32_t shifted(uint32_t value, unsigned bits) {
    return (int32_t)value >> bits;
}

/* A processor cannot foresee which way an actor is going, so these two use masks in place of branches. */

static uint32_t either(bool is_first, uint32_t first, uint32_t second) {
    return second ^ ((first ^ second) & (0U - is_first));
}

static uint32_t negated_if(bool is_negated, uint32_t value) {
    return (value ^ (0U - is_negated)) + is_negated;
}

/** The page's clamp(): from 0 to twice the limit. */
static uint32_t clamped(int32_t value, int32_t limit) {
    int32_t at_least = value < -limit ? -limit : value;
    return (uint32_t)((at_least > limit ? limit : at_least) + limit);
}

/** The fields that every movement has. They are copied out of a row so that they can stay in registers. */
typedef struct place {
    uint32_t x;
    uint32_t y;
    uint32_t z;
    uint32_t yaw;
} place;

static place place_of(const uint32_t *row) {
    return (place){row[X], row[Y], row[Z], row[YAW]};
}

static bool read_plain_misses(thr_reader *reader, thr_span span, place *at) {
    if (!thr_bit(reader)) return false;
    unsigned order = span.ratio == 0 ? 3 : 0;
    at->x += (uint32_t)thr_signed(reader, order);
    at->y += (uint32_t)thr_signed(reader, order);
    at->yaw += (uint32_t)thr_signed(reader, 0);
    if (!thr_bit(reader)) return false;
    at->z += (uint32_t)thr_signed(reader, 1);
    return true;
}

/** One of the eight reflections that bring a direction between the x axis and the diagonal. */
typedef struct octant {
    bool flips_x;
    bool flips_y;
    bool is_swapped;
} octant;

static void add_step(place *at, octant o, int32_t along, int32_t across) {
    at->x += negated_if(o.flips_x, either(o.is_swapped, (uint32_t)across, (uint32_t)along));
    at->y += negated_if(o.flips_y, either(o.is_swapped, (uint32_t)along, (uint32_t)across));
}

static uint32_t facing_of(uint32_t yaw, octant o) {
    yaw = negated_if(o.flips_y, either(o.flips_x, 32768 - yaw, yaw));
    yaw = either(o.is_swapped, 16384 - yaw, yaw);
    return (yaw + 1024) >> 11 & 31;
}

static bool read_predicted_misses(thr_pairs *pairs, unsigned angle_bits, uint32_t ratio, place newer, place older, place *at) {
    octant o = {(int32_t)(at->x - newer.x) < 0, (int32_t)(at->y - newer.y) < 0, false};
    uint32_t size_x = negated_if(o.flips_x, at->x - newer.x);
    uint32_t size_y = negated_if(o.flips_y, at->y - newer.y);
    o.is_swapped = size_y > size_x;
    bool is_mirrored = (o.flips_x != o.flips_y) != o.is_swapped;
    uint32_t along = either(o.is_swapped, size_y, size_x);
    unsigned scale = thr_bit_length(along | 8) - 4;
    uint32_t speed = 8 * scale + (along >> scale);
    uint32_t reach = (uint32_t)((ratio >= 384) + (ratio >= 640) + (ratio >= 1152)) << 20;
    uint32_t family = reach | (speed < 127 ? speed : 127) << 13;
    int32_t last_rise = (int32_t)(newer.z - older.z);
    int32_t last_turn = thr_extend(newer.yaw - older.yaw, angle_bits);

    thr_pair turn = thr_read_pair(pairs, family | clamped(last_rise, 1) << 3 |
                                             clamped((int32_t)negated_if(is_mirrored, (uint32_t)last_turn), 3));
    at->yaw += negated_if(is_mirrored, (uint32_t)turn.first);
    if (turn.second & HAS_STEP) {
        int32_t turned = shifted(negated_if(is_mirrored, at->yaw - newer.yaw), angle_bits > 5 ? angle_bits - 5 : 0);
        uint32_t across = either(o.is_swapped, size_x, size_y);
        uint32_t facing = facing_of(newer.yaw << (16 - angle_bits), o);
        thr_pair step = thr_read_pair(pairs, 1U << 22 | family | clamped(turned, 7) << 9 | facing << 4 | across >> scale);
        add_step(at, o, step.first, step.second);
    }
    if (turn.second & HAS_RISE) at->z += (uint32_t)thr_read_pair(pairs, 2U << 22 | reach | clamped(last_rise, 31)).first;
    return (turn.second & HAS_REST) != 0;
}

static bool read_unpredicted_misses(thr_pairs *pairs, unsigned angle_bits, uint32_t age_bits, place *at) {
    uint32_t family = 3U << 22 | age_bits << 13;
    thr_pair first = thr_read_pair(pairs, family);
    int32_t turn = thr_extend((uint32_t)first.first << (16 - angle_bits), 16);
    uint32_t heading = ((at->yaw << (16 - angle_bits)) + (uint32_t)(turn >> 1)) & 65535;
    at->yaw += (uint32_t)first.first;
    if (first.second & HAS_STEP) {
        octant o = {.flips_y = heading > 32768};
        if (o.flips_y) heading = 65536 - heading;
        o.flips_x = heading > 16384;
        if (o.flips_x) heading = 32768 - heading;
        o.is_swapped = heading > 8192;
        if (o.is_swapped) heading = 16384 - heading;
        uint32_t detail = (heading >> 11) << 6 | (((uint32_t)(turn < 0 ? -turn : turn) >> 12) + 2) / 3 << 4;
        int32_t along = thr_read_pair(pairs, family | 1U << 20 | detail).first;
        add_step(at, o, along, thr_read_pair(pairs, family | 2U << 20 | detail | clamped(along >> 3, 7)).first);
    }
    if (first.second & HAS_RISE) at->z += (uint32_t)thr_read_pair(pairs, family | 3U << 20).first;
    return (first.second & HAS_REST) != 0;
}

static uint32_t carried_on(uint32_t change, thr_span span) {
    return (uint32_t)shifted(change * span.ratio + 128, 8);
}

static uint32_t turned_on(const thr_row_codec *codec, thr_span span, uint32_t newer, uint32_t older) {
    return newer + carried_on((uint32_t)thr_extend(newer - older, codec->angle_bits), span);
}

/** Returns whether the properties' bit follows. */
static bool read_movement(const thr_row_codec *codec, thr_pairs *pairs, uint32_t fields, thr_span span, const uint32_t *older_row,
                          uint32_t *row) {
    bool predicts_all = span.ratio != 0 && codec->level != THRONG_BACKGROUND;
    place newer = place_of(row);
    place older = span.ratio == 0 ? newer : place_of(older_row);
    place at = {newer.x + carried_on(newer.x - older.x, span), newer.y + carried_on(newer.y - older.y, span),
                predicts_all ? newer.z + carried_on(newer.z - older.z, span) : newer.z,
                predicts_all ? turned_on(codec, span, newer.yaw, older.yaw) : newer.yaw};
    bool has_rest = !pairs->codebook  ? read_plain_misses(pairs->reader, span, &at)
                    : span.ratio != 0 ? read_predicted_misses(pairs, codec->angle_bits, span.ratio, newer, older, &at)
                                      : read_unpredicted_misses(pairs, codec->angle_bits, span.age_bits, &at);
    uint32_t angle_mask = (1U << codec->angle_bits) - 1;
    row[X] = at.x;
    row[Y] = at.y;
    row[Z] = at.z;
    row[YAW] = at.yaw & angle_mask;
    for (uint32_t field = YAW + 1; field < fields; field++) {
        if (predicts_all) row[field] = turned_on(codec, span, row[field], older_row[field]);
        if (has_rest) row[field] += (uint32_t)thr_signed(pairs->reader, 0);
        row[field] &= angle_mask;
    }
    return has_rest;
}

bool thr_read_delta(const thr_row_codec *codec, thr_pairs *pairs, const thr_type *type, thr_span span, const uint32_t *older,
                    uint32_t *row) {
    if (type->movement && !read_movement(codec, pairs, type->movement_fields, span, older, row)) return false;
    if (!thr_bit(pairs->reader)) return false;
    for (uint32_t field = type->movement_fields; field < type->field_counts[codec->level]; field++) {
        if (thr_bit(pairs->reader)) row[field] = thr_bits(pairs->reader, type->widths[field]);
    }
    return true;
}
