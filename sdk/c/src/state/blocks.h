/* The midground or the foreground: its channels, and the recent versions of each block. See docs/protocol.md, "Blocks". */
#ifndef THRONG_BLOCKS_H
#define THRONG_BLOCKS_H

#include "state/rows.h"

enum { THR_MAX_BLOCKS = 128 };

typedef struct thr_blocks {
    thr_memory *memory;
    thr_row_codec codec;
    thr_row_sink sink;
    thr_codebooks codebooks;
    struct thr_block *blocks[THR_MAX_BLOCKS];
    struct thr_block_version *spare;
} thr_blocks;

void thr_blocks_init(thr_blocks *blocks, thr_memory *memory, const thr_description *description, throng_level level,
                     thr_row_sink sink);
void thr_blocks_free(thr_blocks *blocks);

/** Opens a channel, and reads the row that it opens with. */
bool thr_blocks_open(thr_blocks *blocks, thr_reader *reader, uint32_t channel, throng_id actor, const thr_type *type,
                     const thr_origin *origin, int32_t tick);
/** Returns the actor that held the channel, if it was open. */
throng_id thr_blocks_close(thr_blocks *blocks, uint32_t channel);
throng_id thr_blocks_holder(const thr_blocks *blocks, uint32_t channel);

thr_outcome thr_blocks_read(thr_blocks *blocks, thr_reader *reader, int32_t tick);
/** Shows an open channel's newest row again. */
void thr_blocks_repeat(const thr_blocks *blocks, uint32_t channel);
/** Shows a channel's deferred row, if it has one. Its next row is shown as it comes. */
void thr_blocks_catch_up(const thr_blocks *blocks, uint32_t channel);

#endif
