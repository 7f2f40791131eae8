#include "state/codebooks.h"

enum { MAX_BYTES = 64 << 10, MAX_DEPTH = 16, CONTEXTS = 1 << 24, GENERAL = 8191, MAX_NUMBER = 63 };

/*
 * A tree is a run of 16-bit nodes, so that most trees lie in one or two cache lines. A branch is followed by its child
 * for a 0, and then by its child for a 1.
 *
 *   a leaf:   LEAF, and each number of the pair plus MAX_NUMBER in 7 bits; or ESCAPE
 *   a branch: its skew in 5 bits, and above that how many nodes its first child takes. If that is FAR or more, the branch
 *             has FAR, and two more nodes give the number.
 */
enum { LEAF = 1 << 15, ESCAPE = UINT16_MAX, SKEW_BITS = 5, FAR = (LEAF >> SKEW_BITS) - 1 };

typedef struct tree {
    /** One more than its context, so that 0 marks a free place in the table. */
    uint32_t key;
    uint32_t root;
} tree;

struct thr_codebook {
    uint32_t references;
    THR_LIST(uint16_t) nodes;
    /** A hash table with linear probing, whose size is a power of two. */
    tree *table;
    unsigned table_bits;
};

thr_codebook *thr_codebook_share(thr_codebook *codebook) {
    if (codebook) codebook->references++;
    return codebook;
}

void thr_codebook_release(thr_memory *memory, thr_codebook *codebook) {
    if (!codebook || --codebook->references > 0) return;
    THR_RELEASE(memory, codebook->nodes);
    thr_free(memory, codebook->table);
    thr_free(memory, codebook);
}

/** Returns the tree with this key, or the free place where it belongs. */
static tree *probe(const thr_codebook *codebook, uint32_t key) {
    uint32_t mask = (1U << codebook->table_bits) - 1;
    uint32_t at = (key * 0x9e3779b1U) >> (32 - codebook->table_bits);
    while (codebook->table[at].key != key && codebook->table[at].key != 0) at = (at + 1) & mask;
    return &codebook->table[at];
}

static uint16_t read_leaf(thr_reader *reader) {
    if (thr_bit(reader)) return ESCAPE;
    uint32_t packed = 0;
    for (int i = 0; i < 2; i++) {
        uint32_t number = (uint32_t)thr_signed(reader, 1) + MAX_NUMBER;
        packed = packed << 7 | thr_below(reader, number, 2 * MAX_NUMBER + 1, "a codebook's pair is too large");
    }
    return (uint16_t)(LEAF | packed);
}

/** Returns false if the input is malformed, or memory has run out. */
static bool read_node(thr_codebook *codebook, thr_memory *memory, thr_reader *reader, bool is_branch, int depth) {
    uint16_t node =
        is_branch ? (uint16_t)thr_below(reader, thr_golomb(reader, 0), 32, "a branch's skew is too large") : read_leaf(reader);
    if (is_branch && depth > MAX_DEPTH) thr_reject(reader, "a tree is over 16 deep");
    if (reader->error || !THR_PUSH(memory, codebook->nodes, node)) return false;
    if (!is_branch) return true;
    uint32_t first_child = codebook->nodes.count;
    if (!read_node(codebook, memory, reader, thr_bit(reader), depth + 1)) return false;
    uint32_t size = codebook->nodes.count - first_child;
    if (size >= FAR) {
        if (!THR_RESERVE(memory, codebook->nodes, codebook->nodes.count + 2)) return false;
        uint16_t *at = codebook->nodes.items + first_child;
        memmove(at + 2, at, size * sizeof *at);
        memcpy(at, &size, sizeof size);
        codebook->nodes.count += 2;
    }
    codebook->nodes.items[first_child - 1] |= (uint16_t)((size < FAR ? size : FAR) << SKEW_BITS);
    return read_node(codebook, memory, reader, thr_bit(reader), depth + 1);
}

static void read_trees(thr_codebook *codebook, thr_memory *memory, thr_reader *reader) {
    THR_LIST(tree) trees = {0};
    for (uint32_t key = 0; thr_bit(reader);) {
        key += 1 + thr_below(reader, thr_golomb(reader, 4), CONTEXTS - key, "a context is too large");
        tree added = {key, codebook->nodes.count};
        if (!read_node(codebook, memory, reader, true, 1) || !THR_PUSH(memory, trees, added)) break;
    }
    codebook->table_bits = thr_bit_length(trees.count + trees.count / 3 + 1);
    codebook->table = thr_alloc(memory, (size_t)1 << codebook->table_bits, sizeof *codebook->table);
    if (memory->has_failed) thr_reject(reader, "memory has run out");
    for (uint32_t i = 0; i < trees.count && !reader->error; i++) *probe(codebook, trees.items[i].key) = trees.items[i];
    THR_RELEASE(memory, trees);
}

void thr_codebooks_read(thr_codebooks *codebooks, thr_memory *memory, thr_reader *reader, int32_t newest_tick) {
    uint32_t place = 1 + thr_below(reader, thr_bits(reader, 6) - 1, 2, "a codebook's place is not 1 or 2");
    if (reader->size - reader->position / 8 > MAX_BYTES) thr_reject(reader, "a codebook is over 64 KiB");
    thr_codebook *codebook = thr_codebook_share(thr_alloc(memory, 1, sizeof *codebook));
    if (!codebook) return;
    read_trees(codebook, memory, reader);
    if (reader->error) {
        thr_codebook_release(memory, codebook);
        return;
    }
    thr_codebook_release(memory, codebooks->places[place]);
    codebooks->places[place] = codebook;
    codebooks->noted_ticks[place] = newest_tick;
}

void thr_codebooks_free(thr_codebooks *codebooks, thr_memory *memory) {
    for (int place = 1; place < 3; place++) thr_codebook_release(memory, codebooks->places[place]);
}

uint32_t thr_read_place(thr_reader *reader) {
    return thr_below(reader, thr_bits(reader, 2), 3, "a codebook's place is 3");
}

bool thr_codebooks_serve(const thr_codebooks *codebooks, uint32_t place, int32_t packet_tick) {
    return place == 0 || (codebooks->places[place] && packet_tick > codebooks->noted_ticks[place]);
}

static uint32_t take(thr_pairs *pairs) {
    return pairs->left > 0 ? pairs->reader->data[--pairs->left] : 0;
}

thr_pairs thr_pairs_begin(const thr_codebook *codebook, thr_reader *reader, bool is_range_coded) {
    thr_pairs pairs = {codebook, reader, is_range_coded, 0, 1U << 24, reader->size};
    for (int i = 0; i < 3; i++) pairs.code = pairs.code << 8 | take(&pairs);
    return pairs;
}

void thr_codebook_prefetch(const thr_codebook *codebook) {
    if (!codebook) return;
    thr_prefetch(codebook->table, sizeof *codebook->table << codebook->table_bits);
    thr_prefetch(codebook->nodes.items, sizeof *codebook->nodes.items * codebook->nodes.count);
}

/** Goes from a branch to one of its children. */
static const uint16_t *follow(const uint16_t *branch, uint32_t choice) {
    uint32_t skipped = *branch++ >> SKEW_BITS;
    if (skipped == FAR) {
        memcpy(&skipped, branch, sizeof skipped);
        branch += 2;
    }
    return branch + (skipped & (0U - choice));
}

/* A processor cannot foresee a choice, so these two use masks in place of branches, and keep their state in registers. */

static unsigned walk_by_bits(thr_reader *reader, const uint16_t *at) {
    uint32_t bits = thr_peek(reader);
    unsigned count = 0;
    for (; *at < LEAF; count++) at = follow(at, bits >> count & 1);
    thr_bits(reader, count);
    return *at;
}

static unsigned walk_by_range(thr_pairs *pairs, const uint16_t *at) {
    uint32_t code = pairs->code;
    uint32_t range = pairs->range;
    while (*at < LEAF) {
        uint32_t split = (range >> 6) * (32 - *at % 32U);
        uint32_t choice = code >= split;
        uint32_t mask = 0U - choice;
        at = follow(at, choice);
        code -= split & mask;
        range = split + ((range - 2 * split) & mask);
        if (range < 1U << 16) {
            code = code << 8 | take(pairs);
            range <<= 8;
        }
    }
    pairs->code = code;
    pairs->range = range;
    return *at;
}

static unsigned read_in(thr_pairs *pairs, uint32_t context) {
    const tree *found = probe(pairs->codebook, context + 1);
    if (found->key == 0) return ESCAPE;
    const uint16_t *root = pairs->codebook->nodes.items + found->root;
    return pairs->is_range_coded ? walk_by_range(pairs, root) : walk_by_bits(pairs->reader, root);
}

thr_pair thr_read_pair(thr_pairs *pairs, uint32_t context) {
    unsigned leaf = read_in(pairs, context);
    if (leaf == ESCAPE) leaf = read_in(pairs, context | GENERAL);
    if (leaf != ESCAPE) return (thr_pair){(int32_t)(leaf >> 7 & 127) - MAX_NUMBER, (int32_t)(leaf & 127) - MAX_NUMBER};
    unsigned order = context < 1U << 22 ? 0 : 1;
    int32_t first = thr_signed(pairs->reader, order);
    return (thr_pair){first, thr_signed(pairs->reader, order)};
}
