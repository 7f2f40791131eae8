#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A block starts with its size, in a header that keeps the alignment. */
enum { ALIGNMENT = 16, CHUNK_BYTES = 16 << 10 };

struct thr_chunk {
    struct thr_chunk *previous;
    size_t used;
    size_t size;
    _Alignas(ALIGNMENT) uint8_t bytes[];
};

static void *allocate_from_heap(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void release_to_heap(void *user, void *block, size_t size) {
    (void)user;
    (void)size;
    free(block);
}

bool thr_memory_init(thr_memory *memory, const throng_config *config) {
    *memory = (thr_memory){.hooks = config->allocator, .limit = config->max_memory ? config->max_memory : (size_t)256 << 20};
    if (!memory->hooks.allocate && !memory->hooks.release)
        memory->hooks = (throng_allocator){allocate_from_heap, release_to_heap, NULL};
    return memory->hooks.allocate && memory->hooks.release;
}

static size_t product_or_max(size_t count, size_t size) {
    return size != 0 && count > SIZE_MAX / size ? SIZE_MAX : count * size;
}

static void *take(thr_memory *memory, size_t size) {
    void *block = size <= memory->limit - memory->used ? memory->hooks.allocate(memory->hooks.user, size) : NULL;
    if (!block) return NULL;
    memory->used += size;
    if (memory->used > memory->peak) memory->peak = memory->used;
    return memset(block, 0, size);
}

void *thr_alloc_sized(thr_memory *memory, size_t size) {
    void *block = take(memory, size);
    if (!block) memory->has_failed = true;
    return block;
}

void thr_free_sized(thr_memory *memory, void *block, size_t size) {
    memory->used -= size;
    memory->hooks.release(memory->hooks.user, block, size);
}

void *thr_try_alloc(thr_memory *memory, size_t size) {
    size_t total = size + ALIGNMENT;
    uint8_t *block = total > size ? take(memory, total) : NULL;
    if (!block) return NULL;
    memcpy(block, &total, sizeof total);
    return block + ALIGNMENT;
}

void *thr_alloc(thr_memory *memory, size_t count, size_t size) {
    void *block = thr_try_alloc(memory, product_or_max(count, size));
    if (!block) memory->has_failed = true;
    return block;
}

void thr_free(thr_memory *memory, void *block) {
    if (!block) return;
    uint8_t *start = (uint8_t *)block - ALIGNMENT;
    size_t total;
    memcpy(&total, start, sizeof total);
    thr_free_sized(memory, start, total);
}

void thr_copy(void *to, const void *from, size_t size) {
    if (size > 0) memcpy(to, from, size);
}

void *thr_grow(thr_memory *memory, void *items, uint32_t *capacity, size_t wanted, size_t size) {
    if (wanted > INT32_MAX) {
        memory->has_failed = true;
        return items;
    }
    size_t larger = (size_t)*capacity + *capacity / 4 + 8;
    if (larger < wanted) larger = wanted;
    void *grown = thr_alloc(memory, larger, size);
    if (!grown) return items;
    thr_copy(grown, items, *capacity * size);
    thr_free(memory, items);
    *capacity = (uint32_t)larger;
    return grown;
}

void thr_remove(void *items, uint32_t *count, uint32_t index, uint32_t many, size_t size) {
    if (many == 0) return;
    uint8_t *at = (uint8_t *)items + index * size;
    *count -= many;
    memmove(at, at + many * size, (*count - index) * size);
}

void *thr_arena_alloc(thr_arena *arena, size_t count, size_t size) {
    size_t bytes = product_or_max(count, size);
    if (bytes > SIZE_MAX / 2) {
        arena->memory->has_failed = true;
        return NULL;
    }
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    struct thr_chunk *chunk = arena->chunk;
    if (!chunk || chunk->size - chunk->used < bytes) {
        size_t room = bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES;
        chunk = thr_alloc(arena->memory, 1, sizeof *chunk + room);
        if (!chunk) return NULL;
        chunk->previous = arena->chunk;
        chunk->size = room;
        arena->chunk = chunk;
    }
    uint8_t *block = chunk->bytes + chunk->used;
    chunk->used += bytes;
    return memset(block, 0, bytes);
}

char *thr_arena_text(thr_arena *arena, const void *bytes, size_t size) {
    char *text = thr_arena_alloc(arena, size + 1, 1);
    if (text) thr_copy(text, bytes, size);
    return text;
}

thr_mark thr_arena_mark(const thr_arena *arena) {
    return (thr_mark){arena->chunk, arena->chunk ? arena->chunk->used : 0};
}

static void drop_chunk(thr_arena *arena) {
    struct thr_chunk *chunk = arena->chunk;
    arena->chunk = chunk->previous;
    thr_free(arena->memory, chunk);
}

void thr_arena_rewind(thr_arena *arena, thr_mark mark) {
    /* The first chunk stays if it has the usual size, so that an ordinary frame allocates nothing. */
    while (arena->chunk && arena->chunk != mark.chunk && (arena->chunk->previous || arena->chunk->size > CHUNK_BYTES))
        drop_chunk(arena);
    if (arena->chunk) arena->chunk->used = mark.used;
}

void thr_arena_free(thr_arena *arena) {
    while (arena->chunk) drop_chunk(arena);
}
