#include "state/blocks.h"

enum { CHANNELS = 64, HISTORY = 32 };

typedef struct thr_block_version {
    int32_t tick;
    uint64_t present;
    uint32_t fields[];
} version;

/** The type and the tick of opening outlast a close, since a late block may still have a row for the channel. */
typedef struct channel {
    throng_id holder;
    const thr_type *type;
    int32_t opened_tick;
    int32_t newest_tick;
} channel;

typedef struct thr_block {
    channel channels[CHANNELS];
    uint8_t deferrals[CHANNELS];
    /** In no order. The ticks are repeated here, so that a search touches one cache line or two. */
    version *versions[HISTORY];
    int32_t ticks[HISTORY];
    /** Each channel's newest row. */
    uint32_t newest[];
} block;

void thr_blocks_init(thr_blocks *blocks, thr_memory *memory, const thr_description *description, throng_level level,
                     thr_row_sink sink) {
    *blocks = (thr_blocks){.memory = memory, .codec = thr_row_codec_of(description, level), .sink = sink};
}

void thr_blocks_free(thr_blocks *blocks) {
    for (int i = 0; i < THR_MAX_BLOCKS; i++) {
        for (int v = 0; blocks->blocks[i] && v < HISTORY; v++) thr_free(blocks->memory, blocks->blocks[i]->versions[v]);
        thr_free(blocks->memory, blocks->blocks[i]);
    }
    thr_free(blocks->memory, blocks->spare);
    thr_codebooks_free(&blocks->codebooks, blocks->memory);
    *blocks = (thr_blocks){0};
}

static size_t rows_size(const thr_blocks *blocks) {
    return sizeof(uint32_t) * CHANNELS * blocks->codec.stride;
}

static block *block_of(const thr_blocks *blocks, uint32_t number) {
    return number / CHANNELS < THR_MAX_BLOCKS ? blocks->blocks[number / CHANNELS] : NULL;
}

static bool show(const thr_blocks *blocks, const block *b, size_t index) {
    const channel *c = &b->channels[index];
    return c->holder && blocks->sink.show(blocks->sink.user, c->holder, c->type, blocks->codec.level, c->newest_tick,
                                          b->newest + index * blocks->codec.stride);
}

static void catch_up(const thr_blocks *blocks, block *b, size_t index) {
    bool has_deferred = b->deferrals[index] == THR_HAS_DEFERRED;
    b->deferrals[index] = THR_SHOWS_NEXT;
    if (has_deferred) show(blocks, b, index);
}

void thr_blocks_catch_up(const thr_blocks *blocks, uint32_t number) {
    block *b = block_of(blocks, number);
    if (b) catch_up(blocks, b, number % CHANNELS);
}

void thr_blocks_repeat(const thr_blocks *blocks, uint32_t number) {
    block *b = block_of(blocks, number);
    if (!b) return;
    b->deferrals[number % CHANNELS] = THR_SHOWS_NEXT;
    show(blocks, b, number % CHANNELS);
}

bool thr_blocks_open(thr_blocks *blocks, thr_reader *reader, uint32_t number, throng_id actor, const thr_type *type,
                     const thr_origin *origin, int32_t tick) {
    if (number / CHANNELS >= THR_MAX_BLOCKS) return thr_reject(reader, "a channel is past the last");
    block *b = block_of(blocks, number);
    if (!b) {
        b = blocks->blocks[number / CHANNELS] = thr_alloc(blocks->memory, 1, sizeof *b + rows_size(blocks));
        if (!b) return thr_reject(reader, "memory has run out");
        for (int i = 0; i < HISTORY; i++) b->ticks[i] = THR_NO_TICK;
    }
    size_t index = number % CHANNELS;
    catch_up(blocks, b, index);
    thr_read_absolute(&blocks->codec, reader, type, origin, b->newest + index * blocks->codec.stride);
    b->channels[index] = (channel){actor, type, tick, tick};
    return !reader->error;
}

throng_id thr_blocks_holder(const thr_blocks *blocks, uint32_t number) {
    const block *b = block_of(blocks, number);
    return b ? b->channels[number % CHANNELS].holder : THRONG_NO_ACTOR;
}

throng_id thr_blocks_close(thr_blocks *blocks, uint32_t number) {
    throng_id holder = thr_blocks_holder(blocks, number);
    thr_blocks_catch_up(blocks, number);
    if (holder) blocks->blocks[number / CHANNELS]->channels[number % CHANNELS].holder = THRONG_NO_ACTOR;
    return holder;
}

static int32_t read_baseline_tick(thr_reader *reader, int32_t later_tick) {
    uint32_t back = thr_golomb(reader, 2);
    if (back == 0) return THR_NO_TICK;
    return later_tick - (int32_t)thr_below(reader, back, (uint32_t)later_tick + 1, "a block names a tick before the first");
}

static uint64_t read_toggles(thr_reader *reader) {
    uint64_t toggles = 0;
    for (uint32_t left = thr_golomb(reader, 0), index = 0; left > 0; left--, index++) {
        index += thr_below(reader, thr_golomb(reader, 2), CHANNELS - index, "a block names a channel beyond its end");
        if (reader->error) break;
        toggles |= UINT64_C(1) << index;
    }
    return toggles;
}

static const version *find(const block *b, int32_t tick) {
    for (int i = 0; tick != THR_NO_TICK && i < HISTORY; i++) {
        if (b->ticks[i] == tick) return b->versions[i];
    }
    return NULL;
}

static int oldest_of(const block *b) {
    int oldest = 0;
    for (int i = 1; i < HISTORY; i++) {
        if (b->ticks[i] < b->ticks[oldest]) oldest = i;
    }
    return oldest;
}

/** The channels that were last opened before a tick. */
static uint64_t opened_before(const block *b, int32_t tick) {
    uint64_t opened = 0;
    for (int i = 0; i < CHANNELS; i++) opened |= (uint64_t)(b->channels[i].type && b->channels[i].opened_tick < tick) << i;
    return opened;
}

static void read_rows(const thr_blocks *blocks, const block *b, thr_pairs *pairs, const version *newer, const version *older,
                      version *v) {
    const thr_row_codec *codec = &blocks->codec;
    uint64_t in_newer = newer ? newer->present & opened_before(b, newer->tick) : 0;
    uint64_t in_both = 0;
    if (newer && older) {
        thr_span span = thr_span_of(v->tick, newer->tick, older->tick);
        in_both = v->present & in_newer & older->present & opened_before(b, older->tick);
        for (size_t i = 0, at = 0; i < CHANNELS; i++, at += codec->stride) {
            if (in_both >> i & 1) thr_read_delta(codec, pairs, b->channels[i].type, span, older->fields + at, v->fields + at);
        }
    }
    for (size_t i = 0, at = 0; i < CHANNELS; i++, at += codec->stride) {
        if (!((v->present & ~in_both) >> i & 1)) continue;
        bool is_same = !older && (in_newer >> i & 1) && !thr_bit(pairs->reader);
        if (!is_same) thr_read_absolute(codec, pairs->reader, b->channels[i].type, NULL, v->fields + at);
    }
}

/** Copies a row, and returns true, if it differs from the other in nothing but the movement. */
static bool copy_if_only_moved(const thr_blocks *blocks, const thr_type *type, const uint32_t *from, uint32_t *to) {
    uint32_t differences = 0;
    for (uint32_t field = type->movement_fields; field < type->field_counts[blocks->codec.level]; field++)
        differences |= from[field] ^ to[field];
    for (uint32_t field = 0; differences == 0 && field < type->movement_fields; field++) to[field] = from[field];
    return differences == 0;
}

/** Shows or defers each of a version's rows that is its channel's newest. */
static void adopt(const thr_blocks *blocks, block *b, const version *v) {
    size_t stride = blocks->codec.stride;
    uint8_t shown[CHANNELS];
    uint32_t slots[CHANNELS];
    uint32_t count = 0;
    for (size_t i = 0; i < CHANNELS; i++) {
        channel *c = &b->channels[i];
        if (!(v->present >> i & 1) || !c->holder || c->newest_tick >= v->tick) continue;
        if (b->deferrals[i] != THR_SHOWS_NEXT &&
            copy_if_only_moved(blocks, c->type, v->fields + i * stride, b->newest + i * stride)) {
            b->deferrals[i] = THR_HAS_DEFERRED;
            c->newest_tick = v->tick;
        } else {
            shown[count] = (uint8_t)i;
            slots[count++] = thr_slot(c->holder);
        }
    }
    blocks->sink.expect(blocks->sink.user, slots, count);
    for (uint32_t each = 0; each < count; each++) {
        size_t i = shown[each];
        /* An actor that steps onto a base does so from its last pose. */
        catch_up(blocks, b, i);
        b->channels[i].newest_tick = v->tick;
        thr_copy(b->newest + i * stride, v->fields + i * stride, sizeof(uint32_t) * stride);
        b->deferrals[i] = show(blocks, b, i) ? THR_MAY_DEFER : THR_SHOWS_NEXT;
    }
}

/** fetched is the codebook that the block before this one has brought into the cache. */
static bool read_block(thr_blocks *blocks, thr_reader *reader, int32_t tick, const thr_codebook **fetched) {
    block *b = blocks->blocks[thr_below(reader, thr_golomb(reader, 1), THR_MAX_BLOCKS, "a block is past the last")];
    int32_t newer_tick = read_baseline_tick(reader, tick);
    int32_t older_tick = read_baseline_tick(reader, newer_tick);
    uint32_t place = thr_read_place(reader);
    uint64_t toggles = read_toggles(reader);
    if (!b || reader->error) return thr_reject(reader, "a block has never had a channel");
    thr_prefetch(b, sizeof *b + rows_size(blocks));
    const version *newer = find(b, newer_tick);
    const version *older = find(b, older_tick);
    if ((!newer && newer_tick != THR_NO_TICK) || (!older && older_tick != THR_NO_TICK)) return false;
    int oldest = oldest_of(b);
    uint64_t present = (newer ? newer->present : 0) ^ toggles;
    if (find(b, tick) || tick < b->ticks[oldest] || (present & ~opened_before(b, tick)) != 0) return false;
    if (!thr_codebooks_serve(&blocks->codebooks, place, tick)) return false;

    if (!blocks->spare) blocks->spare = thr_alloc(blocks->memory, 1, sizeof(version) + rows_size(blocks));
    version *v = blocks->spare;
    if (!v) return false;
    const thr_codebook *codebook = blocks->codebooks.places[place];
    if (older) thr_prefetch(older->fields, rows_size(blocks));
    if (codebook != *fetched) thr_codebook_prefetch(codebook);
    *fetched = codebook;
    if (newer) thr_copy(v->fields, newer->fields, rows_size(blocks));
    v->tick = tick;
    v->present = present;
    thr_pairs pairs = thr_pairs_begin(codebook, reader, false);
    read_rows(blocks, b, &pairs, newer, older, v);
    if (reader->error) return false;
    blocks->spare = b->versions[oldest];
    b->versions[oldest] = v;
    b->ticks[oldest] = tick;
    adopt(blocks, b, v);
    return true;
}

thr_outcome thr_blocks_read(thr_blocks *blocks, thr_reader *reader, int32_t tick) {
    const thr_codebook *fetched = NULL;
    while (thr_bit(reader)) {
        if (!read_block(blocks, reader, tick, &fetched)) return THR_TOO_LATE;
    }
    return THR_USED;
}
