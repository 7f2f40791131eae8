#include "state/pages.h"

enum { SLOTS = 256, MAX_PAGES = THR_SHARED_SLOTS / SLOTS, MAX_HELD = 16, MAX_HELD_BYTES = 16 << 20 };

typedef struct thr_page_version {
    int32_t tick;
    uint32_t generations[SLOTS];
    uint16_t types[SLOTS];
    uint32_t fields[];
} version;

/** All that a delta needs of the version before the newest. */
typedef struct remnant {
    int32_t tick;
    /** Whether the slot had the same actor as in the newest. */
    bool is_same_actor[SLOTS];
    uint32_t places[SLOTS][THR_PLACE_FIELDS];
} remnant;

typedef struct header {
    uint32_t page;
    int32_t tick;
    int32_t newer_tick;
    int32_t older_tick;
    uint32_t place;
} header;

/** A bunch that waits for a lost version. */
typedef struct held {
    header head;
    /** Where the bits after the header start. */
    size_t position;
    thr_codebook *codebook;
    uint8_t *bytes;
    size_t size;
} held;

typedef struct thr_page {
    version *newest;
    THR_LIST(held) waiting;
    uint8_t deferrals[SLOTS];
    remnant before;
} page;

void thr_pages_init(thr_pages *pages, thr_memory *memory, const thr_description *description, thr_row_sink sink) {
    *pages = (thr_pages){
        .memory = memory, .description = description, .codec = thr_row_codec_of(description, THRONG_BACKGROUND), .sink = sink};
}

static int32_t tick_of(const version *v) {
    return v ? v->tick : THR_NO_TICK;
}

static void drop_held(thr_pages *pages, page *p, uint32_t index) {
    held *bunch = &p->waiting.items[index];
    pages->held_bytes -= bunch->size;
    thr_codebook_release(pages->memory, bunch->codebook);
    thr_free(pages->memory, bunch->bytes);
    THR_REMOVE(p->waiting, index, 1);
}

void thr_pages_free(thr_pages *pages) {
    for (uint32_t i = 0; i < pages->pages.capacity; i++) {
        page *p = pages->pages.items[i];
        if (!p) continue;
        while (p->waiting.count > 0) drop_held(pages, p, 0);
        THR_RELEASE(pages->memory, p->waiting);
        thr_free(pages->memory, p->newest);
        thr_free(pages->memory, p);
    }
    THR_RELEASE(pages->memory, pages->pages);
    thr_free(pages->memory, pages->spare);
    thr_codebooks_free(&pages->codebooks, pages->memory);
    *pages = (thr_pages){0};
}

static header read_header(thr_reader *reader, int32_t packet_tick) {
    const char *negative = "a page names a tick before the first";
    header head = {.newer_tick = THR_NO_TICK, .older_tick = THR_NO_TICK};
    head.page = thr_below(reader, thr_varint(reader), MAX_PAGES, "a page is past the last");
    head.tick = packet_tick - (int32_t)thr_below(reader, thr_varint(reader), (uint32_t)packet_tick + 1, negative);
    uint32_t gap = thr_below(reader, thr_golomb(reader, 4), (uint32_t)head.tick + 1, negative);
    if (gap == 0) return head;
    head.newer_tick = head.tick - (int32_t)gap;
    if (thr_bit(reader)) {
        uint32_t older = (uint32_t)head.newer_tick - gap - (uint32_t)thr_signed(reader, 0);
        head.older_tick =
            (int32_t)thr_below(reader, older, (uint32_t)head.newer_tick, "a page's older baseline is not before its newer one");
    }
    head.place = thr_read_place(reader);
    return head;
}

static void read_occupants(const thr_pages *pages, thr_reader *reader, version *v) {
    uint32_t type = 0;
    for (uint32_t left = thr_golomb(reader, 0), slot = 0; left > 0; left--, slot++) {
        slot += thr_below(reader, thr_golomb(reader, 0), SLOTS - slot, "a page names a slot beyond its end");
        if (reader->error) return;
        v->generations[slot] = thr_golomb(reader, 1);
        if (v->generations[slot] == 0) continue;
        type = thr_below(reader, type + (uint32_t)thr_signed(reader, 0), pages->description->type_count, "a type is unknown");
        v->types[slot] = (uint16_t)type;
    }
}

/** Sets only_moves for each row that differs from its baseline in nothing but the movement. */
static void read_rows(const thr_pages *pages, thr_pairs *pairs, const version *newer, const remnant *older, version *v,
                      bool *only_moves) {
    thr_span both = thr_span_of(v->tick, tick_of(newer), older ? older->tick : THR_NO_TICK);
    thr_span alone = {0, both.age_bits};
    for (size_t slot = 0; slot < SLOTS && !pairs->reader->error; slot++) {
        uint32_t generation = v->generations[slot];
        if (generation == 0) continue;
        const thr_type *type = &pages->description->types[v->types[slot]];
        size_t at = slot * pages->codec.stride;
        if (!newer || newer->generations[slot] != generation) {
            thr_read_absolute(&pages->codec, pairs->reader, type, NULL, v->fields + at);
        } else {
            only_moves[slot] = !(older && older->is_same_actor[slot]
                                     ? thr_read_delta(&pages->codec, pairs, type, both, older->places[slot], v->fields + at)
                                     : thr_read_delta(&pages->codec, pairs, type, alone, NULL, v->fields + at));
        }
    }
}

/** Returns whether the slot's later rows may be deferred. */
static bool show(const thr_pages *pages, const version *v, uint32_t slot) {
    size_t index = slot % SLOTS;
    return v->generations[index] != 0 &&
           pages->sink.show(pages->sink.user, thr_id(slot, v->generations[index]), &pages->description->types[v->types[index]],
                            THRONG_BACKGROUND, v->tick, v->fields + index * pages->codec.stride);
}

static void catch_up(const thr_pages *pages, page *p, uint32_t slot) {
    bool has_deferred = p->deferrals[slot % SLOTS] == THR_HAS_DEFERRED;
    p->deferrals[slot % SLOTS] = THR_SHOWS_NEXT;
    if (has_deferred) show(pages, p->newest, slot);
}

static void keep_remnant(const thr_pages *pages, page *p, const version *next) {
    size_t stride = pages->codec.stride;
    p->before.tick = tick_of(p->newest);
    for (size_t i = 0; p->newest && i < SLOTS; i++) {
        p->before.is_same_actor[i] = p->newest->generations[i] == next->generations[i];
        if (stride >= THR_PLACE_FIELDS) memcpy(p->before.places[i], p->newest->fields + i * stride, sizeof p->before.places[i]);
    }
}

/** Makes a version the newest, and shows or defers each of its rows. */
static void adopt(thr_pages *pages, page *p, uint32_t first_slot, version *v, const bool *only_moves) {
    uint32_t slots[SLOTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < SLOTS; i++) {
        if (only_moves[i] && p->deferrals[i] != THR_SHOWS_NEXT) {
            p->deferrals[i] = THR_HAS_DEFERRED;
        } else {
            slots[count++] = first_slot + i;
        }
    }
    pages->sink.expect(pages->sink.user, slots, count);
    /* An actor that leaves the page, or steps onto a base, does so from its last pose. */
    for (uint32_t i = 0; i < count; i++) catch_up(pages, p, slots[i]);
    keep_remnant(pages, p, v);
    pages->spare = p->newest;
    p->newest = v;
    for (uint32_t i = 0; i < count; i++)
        p->deferrals[slots[i] % SLOTS] = show(pages, v, slots[i]) ? THR_MAY_DEFER : THR_SHOWS_NEXT;
}

static bool decode(thr_pages *pages, page *p, header head, thr_reader *reader, const thr_codebook *codebook) {
    if (head.older_tick != THR_NO_TICK && (!p->newest || head.older_tick != p->before.tick)) {
        return thr_reject(reader, "a page's older baseline is not the version before its newer one");
    }
    size_t size = sizeof(version) + sizeof(uint32_t) * SLOTS * pages->codec.stride;
    if (!pages->spare) pages->spare = thr_alloc(pages->memory, 1, size);
    version *v = pages->spare;
    if (!v) return false;
    const version *newer = head.newer_tick == THR_NO_TICK ? NULL : p->newest;
    const remnant *older = head.older_tick == THR_NO_TICK ? NULL : &p->before;
    thr_prefetch(p, sizeof *p);
    if (newer) {
        memcpy(v, newer, size);
    } else {
        memset(v->generations, 0, sizeof v->generations);
    }
    thr_pairs pairs = thr_pairs_begin(codebook, reader, true);
    bool only_moves[SLOTS] = {false};
    v->tick = head.tick;
    read_occupants(pages, reader, v);
    read_rows(pages, &pairs, newer, older, v, only_moves);
    if (reader->error) return false;
    adopt(pages, p, head.page * SLOTS, v, only_moves);
    return true;
}

static void release_held(thr_pages *pages, page *p, thr_reader *blamed) {
    for (uint32_t i = 0; i < p->waiting.count;) {
        const held *bunch = &p->waiting.items[i];
        bool is_needed = bunch->head.tick > p->newest->tick;
        if (is_needed && bunch->head.newer_tick != p->newest->tick) {
            i++;
            continue;
        }
        thr_reader reader = {bunch->bytes, bunch->size, bunch->position, NULL};
        if (is_needed && !decode(pages, p, bunch->head, &reader, bunch->codebook)) thr_reject(blamed, reader.error);
        drop_held(pages, p, i);
        i = 0;
    }
}

static thr_outcome hold(thr_pages *pages, page *p, header head, const thr_reader *reader) {
    for (uint32_t i = 0; i < p->waiting.count; i++) {
        if (p->waiting.items[i].head.tick == head.tick) return THR_USED;
    }
    if (p->waiting.count == MAX_HELD || pages->held_bytes >= MAX_HELD_BYTES) return THR_TOO_LATE;
    uint8_t *bytes =
        THR_RESERVE(pages->memory, p->waiting, p->waiting.count + 1) ? thr_alloc(pages->memory, reader->size, 1) : NULL;
    if (!bytes) return THR_TOO_LATE;
    memcpy(bytes, reader->data, reader->size);
    p->waiting.items[p->waiting.count++] =
        (held){head, reader->position, thr_codebook_share(pages->codebooks.places[head.place]), bytes, reader->size};
    pages->held_bytes += reader->size;
    return THR_USED;
}

thr_outcome thr_pages_read(thr_pages *pages, thr_reader *reader, int32_t packet_tick) {
    header head = read_header(reader, packet_tick);
    if (reader->error || !THR_RESERVE(pages->memory, pages->pages, head.page + 1)) return THR_TOO_LATE;
    if (!pages->pages.items[head.page]) pages->pages.items[head.page] = thr_alloc(pages->memory, 1, sizeof(page));
    page *p = pages->pages.items[head.page];
    if (!p) return THR_TOO_LATE;
    if (head.tick <= tick_of(p->newest)) return THR_USED;
    if (!thr_codebooks_serve(&pages->codebooks, head.place, packet_tick)) return THR_TOO_LATE;
    if (head.newer_tick != THR_NO_TICK && head.newer_tick != tick_of(p->newest)) return hold(pages, p, head, reader);
    if (packet_tick != pages->fetched_tick) thr_codebook_prefetch(pages->codebooks.places[head.place]);
    pages->fetched_tick = packet_tick;
    if (!decode(pages, p, head, reader, pages->codebooks.places[head.place])) return THR_TOO_LATE;
    release_held(pages, p, reader);
    return THR_USED;
}

static page *page_of(const thr_pages *pages, uint32_t slot) {
    return slot / SLOTS < pages->pages.capacity ? pages->pages.items[slot / SLOTS] : NULL;
}

void thr_pages_repeat(const thr_pages *pages, uint32_t slot) {
    page *p = page_of(pages, slot);
    if (!p || !p->newest) return;
    p->deferrals[slot % SLOTS] = THR_SHOWS_NEXT;
    show(pages, p->newest, slot);
}

void thr_pages_catch_up(const thr_pages *pages, uint32_t slot) {
    page *p = page_of(pages, slot);
    if (p) catch_up(pages, p, slot);
}
