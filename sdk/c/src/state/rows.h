/* Decodes one actor's row, in its level's units. Fields are unsigned here, so that arithmetic on them wraps. */
#ifndef THRONG_ROWS_H
#define THRONG_ROWS_H

#include "state/codebooks.h"
#include "wire/description.h"

enum { THR_NO_TICK = -1 };
/** Every movement starts with these fields: x, y, z and yaw. */
enum { THR_PLACE_FIELDS = 4 };

/** What a page or a block turned out to be. A malformed one is reported by its reader. */
typedef enum thr_outcome { THR_USED, THR_TOO_LATE } thr_outcome;

/**
 * Most rows only move their actor, and fetching the actor from memory costs about as much as decoding the row. So if the sink
 * allows it, such a row is *deferred*: it stays in its page or block until the actor is asked to catch up.
 */
enum { THR_SHOWS_NEXT, THR_MAY_DEFER, THR_HAS_DEFERRED };

/** Is given each decoded row that is its actor's newest at that level. */
typedef struct thr_row_sink {
    /** Returns whether later rows that only move the actor may be deferred. */
    bool (*show)(void *user, throng_id actor, const thr_type *type, throng_level level, int32_t tick, const uint32_t *row);
    /** Names the slots whose rows are about to be shown, so that the sink can fetch their actors from memory side by side. */
    void (*expect)(void *user, const uint32_t *slots, uint32_t count);
    void *user;
} thr_row_sink;

typedef struct thr_row_codec {
    throng_level level;
    unsigned angle_bits;
    uint32_t stride;
    /** Of the positions in an absolute row that has no origin. */
    unsigned order;
} thr_row_codec;

typedef struct thr_origin {
    uint32_t position[3];
    unsigned order;
} thr_origin;

/** How a version's tick relates to those of its baselines. */
typedef struct thr_span {
    uint32_t ratio;
    /** The bits in the number of ticks since the newer baseline, at most 15. */
    uint32_t age_bits;
} thr_span;

thr_row_codec thr_row_codec_of(const thr_description *description, throng_level level);
thr_span thr_span_of(int32_t tick, int32_t newer_tick, int32_t older_tick);

/** origin may be null. */
void thr_read_absolute(const thr_row_codec *codec, thr_reader *reader, const thr_type *type, const thr_origin *origin,
                       uint32_t *row);
/**
 * The row must start as a copy of the newer baseline. If the span's ratio is 0, older is not read, and in the background only its
 * first THR_PLACE_FIELDS are. Returns whether any field but the movement's may have changed.
 */
bool thr_read_delta(const thr_row_codec *codec, thr_pairs *pairs, const thr_type *type, thr_span span, const uint32_t *older,
                    uint32_t *row);

#endif
