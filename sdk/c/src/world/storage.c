#include "world/storage.h"

static size_t row_size(const thr_type *type) {
    return sizeof(uint32_t) * type->field_counts[THRONG_FOREGROUND];
}

/** The cells follow the row. */
static size_t cells_offset(const thr_type *type) {
    return (row_size(type) + sizeof(thr_cell *) - 1) / sizeof(thr_cell *) * sizeof(thr_cell *);
}

size_t thr_values_size(const thr_type *type) {
    return cells_offset(type) + sizeof(thr_cell *) * type->cell_count;
}

thr_values thr_values_in(void *room, const thr_type *type) {
    thr_copy(room, type->empty_row, row_size(type));
    return (thr_values){.row = room, .cells = (void *)((uint8_t *)room + cells_offset(type))};
}

void thr_values_share(const thr_type *type, thr_values from, thr_values to) {
    thr_copy(to.row, from.row, row_size(type));
    for (uint32_t i = 0; i < type->cell_count; i++) to.cells[i] = thr_cell_share(from.cells[i]);
}

void thr_values_clear(thr_memory *memory, const thr_type *type, thr_values values) {
    for (uint32_t i = 0; i < type->cell_count; i++) thr_cell_replace(memory, &values.cells[i], NULL);
}

thr_overlay *thr_overlay_create(thr_memory *memory, const thr_type *type) {
    thr_overlay *overlay = thr_alloc(memory, 1, sizeof *overlay + thr_values_size(type) + sizeof(bool) * type->property_count);
    if (!overlay) return NULL;
    overlay->values = thr_values_in(overlay + 1, type);
    overlay->has = (bool *)(overlay + 1) + thr_values_size(type);
    return overlay;
}

void thr_overlay_free(thr_memory *memory, const thr_type *type, thr_overlay *overlay) {
    if (overlay) thr_values_clear(memory, type, overlay->values);
    thr_free(memory, overlay);
}

void thr_values_copy(thr_memory *memory, const thr_property *property, thr_values from, thr_values to) {
    uint32_t at = property->place;
    if (property->is_in_row) {
        memmove(to.row + at, from.row + at, sizeof(uint32_t) * property->shape->field_count);
    } else {
        thr_cell_replace(memory, &to.cells[at], thr_cell_share(from.cells[at]));
    }
}

bool thr_values_equal(const thr_property *property, thr_values a, thr_values b) {
    uint32_t at = property->place;
    if (!property->is_in_row) return thr_cells_equal(a.cells[at], b.cells[at]);
    size_t end = at + property->shape->field_count;
    while (at < end && a.row[at] == b.row[at]) at++;
    return at == end;
}

void thr_values_read(thr_cells *cells, thr_reader *reader, const thr_type *type, const thr_property *property, thr_values to) {
    if (!property->is_in_row) {
        thr_read_cell(cells, reader, property->shape, &to.cells[property->place]);
        return;
    }
    for (size_t at = property->place; at < property->place + property->shape->field_count; at++)
        to.row[at] = thr_bits(reader, type->widths[at]);
}

void thr_values_write(thr_writer *writer, const thr_type *type, const thr_property *property, thr_values from) {
    if (!property->is_in_row) {
        thr_write_cell(writer, property->shape, from.cells[property->place]);
        return;
    }
    for (size_t at = property->place; at < property->place + property->shape->field_count; at++)
        thr_put(writer, from.row[at], type->widths[at]);
}

/* A value's bits are its fields, end to end. */

bool thr_values_get(thr_cells *cells, const thr_type *type, const thr_property *property, thr_values from, throng_value *out) {
    if (!property->is_in_row) return thr_cell_value(from.cells[property->place], property->shape, cells->scratch, out);
    thr_values_write(thr_restart(&cells->writer), type, property, from);
    thr_reader reader = thr_reader_of(thr_written(&cells->writer));
    return thr_read_value(&reader, property->shape, cells->scratch, out);
}

void thr_values_put(thr_cells *cells, const thr_type *type, const thr_property *property, const throng_value *value,
                    thr_values to) {
    if (!property->is_in_row) {
        thr_cell_replace(cells->memory, &to.cells[property->place], thr_cell_of_value(cells, property->shape, value));
        return;
    }
    thr_write_value(thr_restart(&cells->writer), property->shape, value);
    thr_reader reader = thr_reader_of(thr_written(&cells->writer));
    thr_values_read(cells, &reader, type, property, to);
}
