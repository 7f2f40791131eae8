/* All of a client's memory, counted against its limit. */
#ifndef THRONG_MEMORY_H
#define THRONG_MEMORY_H

#include "throng.h"

#ifdef _MSC_VER
#include <intrin.h>
#endif

typedef struct thr_memory {
    throng_allocator hooks;
    size_t used;
    size_t peak;
    size_t limit;
    /** Set by the first allocation that fails. Some update is then half applied, so the connection must end. */
    bool has_failed;
} thr_memory;

/** Returns false if only one of the two hooks is set. */
bool thr_memory_init(thr_memory *memory, const throng_config *config);

/** Returns zeroed memory, or null. */
void *thr_alloc(thr_memory *memory, size_t count, size_t size);
/** The same, for a caller that can do without. A failure does not end the connection. */
void *thr_try_alloc(thr_memory *memory, size_t size);
void thr_free(thr_memory *memory, void *block);

/* These two leave it to the caller to remember a block's size, which saves 16 bytes on each of the many small ones. */
void *thr_alloc_sized(thr_memory *memory, size_t size);
void thr_free_sized(thr_memory *memory, void *block, size_t size);

/** A growable array. Zeroed, it is empty. */
#define THR_LIST(type)                                                                                                           \
    struct {                                                                                                                     \
        type *items;                                                                                                             \
        uint32_t count;                                                                                                          \
        uint32_t capacity;                                                                                                       \
    }

/** Returns the items, with room for wanted of them if memory allows. The new room is zeroed. */
void *thr_grow(thr_memory *memory, void *items, uint32_t *capacity, size_t wanted, size_t size);

/* The first two are true if they succeed. All may evaluate their arguments more than once. */
#define THR_RESERVE(memory, list, wanted)                                                                                        \
    ((size_t)(wanted) <= (list).capacity ||                                                                                      \
     ((list).items = thr_grow(memory, (list).items, &(list).capacity, wanted, sizeof *(list).items),                             \
      (size_t)(wanted) <= (list).capacity))
#define THR_PUSH(memory, list, item)                                                                                             \
    (THR_RESERVE(memory, list, (size_t)(list).count + 1) && ((list).items[(list).count++] = (item), true))
#define THR_REMOVE(list, index, many) thr_remove((list).items, &(list).count, index, many, sizeof *(list).items)
#define THR_RELEASE(memory, list) (thr_free(memory, (list).items), (list).items = NULL, (list).count = (list).capacity = 0)

/** Removes some items, and keeps the order of the others. */
void thr_remove(void *items, uint32_t *count, uint32_t index, uint32_t many, size_t size);

/** As memcpy, but null is allowed when size is 0. */
void thr_copy(void *to, const void *from, size_t size);

/**
 * Starts to fetch memory that is about to be read. A game's frame empties the caches between two polls, so most of a
 * client's time would otherwise go in waiting for one cache line after another.
 */
static inline void thr_prefetch(const void *start, size_t size) {
    for (uintptr_t line = (uintptr_t)start & ~(uintptr_t)63; line < (uintptr_t)start + size; line += 64) {
#if defined(__GNUC__)
        __builtin_prefetch((const void *)line); /* NOLINT(performance-no-int-to-ptr): it may be outside any object. */
#elif defined(_M_X64) || defined(_M_IX86)
        _mm_prefetch((const char *)line, _MM_HINT_T0);
#endif
    }
}

/** Hands out memory that is all given back at once. */
typedef struct thr_arena {
    thr_memory *memory;
    struct thr_chunk *chunk;
} thr_arena;

typedef struct thr_mark {
    struct thr_chunk *chunk;
    size_t used;
} thr_mark;

/** Returns zeroed memory, or null. */
void *thr_arena_alloc(thr_arena *arena, size_t count, size_t size);
/** Copies bytes, and adds a zero byte. */
char *thr_arena_text(thr_arena *arena, const void *bytes, size_t size);
thr_mark thr_arena_mark(const thr_arena *arena);
/** Gives back all that was handed out since the mark. A zeroed mark is the arena's start. */
void thr_arena_rewind(thr_arena *arena, thr_mark mark);
void thr_arena_free(thr_arena *arena);

#endif
