/* Where an actor's values are kept, in the server's shapes. */
#ifndef THRONG_STORAGE_H
#define THRONG_STORAGE_H

#include "wire/cells.h"
#include "wire/description.h"

/** A value for each of a type's properties. Positions are in the foreground's units, and angles in 65,536ths of a turn. */
typedef struct thr_values {
    thr_cell **cells;
    uint32_t *row;
} thr_values;

/** Values that the game sees in place of the network's, because this client writes or predicts them. */
typedef struct thr_overlay {
    thr_values values;
    /** Which properties it has, by their index in the type. */
    bool *has;
    /** In metres and unrounded, so that small steps add up. */
    double position[3];
} thr_overlay;

size_t thr_values_size(const thr_type *type);
/** Lays empty values out in zeroed room of that size. */
thr_values thr_values_in(void *room, const thr_type *type);
/** Copies every value over empty ones. */
void thr_values_share(const thr_type *type, thr_values from, thr_values to);
/** Releases the cells. */
void thr_values_clear(thr_memory *memory, const thr_type *type, thr_values values);

thr_overlay *thr_overlay_create(thr_memory *memory, const thr_type *type);
void thr_overlay_free(thr_memory *memory, const thr_type *type, thr_overlay *overlay);

/* Each of the rest concerns one property. */
static inline size_t thr_index_of(const thr_type *type, const thr_property *property) {
    return (size_t)(property - type->properties);
}

static inline bool thr_overlay_has(const thr_overlay *overlay, const thr_type *type, const thr_property *property) {
    return overlay && property && overlay->has[thr_index_of(type, property)];
}

void thr_values_copy(thr_memory *memory, const thr_property *property, thr_values from, thr_values to);
bool thr_values_equal(const thr_property *property, thr_values a, thr_values b);
/* These two use the encoding of docs/protocol.md, "Values". */
void thr_values_read(thr_cells *cells, thr_reader *reader, const thr_type *type, const thr_property *property, thr_values to);
void thr_values_write(thr_writer *writer, const thr_type *type, const thr_property *property, thr_values from);
/** Decodes a value into scratch memory. Returns false if a row's fields are not a value of their shape. */
bool thr_values_get(thr_cells *cells, const thr_type *type, const thr_property *property, thr_values from, throng_value *out);
/** The value must fit the property's shape. */
void thr_values_put(thr_cells *cells, const thr_type *type, const thr_property *property, const throng_value *value,
                    thr_values to);

#endif
