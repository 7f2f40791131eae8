/* The background. See docs/protocol.md, "Pages". */
#ifndef THRONG_PAGES_H
#define THRONG_PAGES_H

#include "state/rows.h"

typedef struct thr_pages {
    thr_memory *memory;
    const thr_description *description;
    thr_row_codec codec;
    thr_row_sink sink;
    thr_codebooks codebooks;
    THR_LIST(struct thr_page *) pages;
    /** The next version is decoded into this, which then changes places with the version that it makes needless. */
    struct thr_page_version *spare;
    size_t held_bytes;
    /** The first page of this tick has brought its codebook into the cache. */
    int32_t fetched_tick;
} thr_pages;

void thr_pages_init(thr_pages *pages, thr_memory *memory, const thr_description *description, thr_row_sink sink);
void thr_pages_free(thr_pages *pages);

/** The reader must start at the first byte of the page's bunch. */
thr_outcome thr_pages_read(thr_pages *pages, thr_reader *reader, int32_t packet_tick);
/** Shows the newest row of a slot again, if there is one. */
void thr_pages_repeat(const thr_pages *pages, uint32_t slot);
/** Shows a slot's deferred row, if it has one. Its next row is shown as it comes. */
void thr_pages_catch_up(const thr_pages *pages, uint32_t slot);

#endif
