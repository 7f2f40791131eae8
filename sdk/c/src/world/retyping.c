/* Moves an actor to the types of the server's new build. See docs/protocol.md, "New types". */
#include "client.h"

/** The property of the old type that a new one follows from, or null. */
static const thr_property *source_of(const thr_type *old, const thr_property *property) {
    for (uint32_t i = 0; i < old->property_count; i++) {
        if (old->properties[i].in_game == property->in_game) return &old->properties[i];
    }
    return NULL;
}

/** One property, under both types. */
typedef struct migration {
    const thr_type *old;
    const thr_property *source;
    const thr_type *type;
    const thr_property *property;
} migration;

/** Returns whether the value fits. */
static bool migrate(throng_client *client, migration m, thr_values from, thr_values to) {
    const thr_property *source = m.source;
    const thr_property *property = m.property;
    if (!source->is_in_row && !from.cells[source->place]) return true;
    if (source->is_in_row == property->is_in_row && thr_same_shape(source->shape, property->shape)) {
        if (property->is_in_row)
            memcpy(to.row + property->place, from.row + source->place, sizeof *to.row * property->shape->field_count);
        if (!property->is_in_row) to.cells[property->place] = thr_cell_share(from.cells[source->place]);
        return true;
    }
    throng_value value;
    if (!thr_values_get(&client->cells, m.old, source, from, &value) ||
        !thr_convert(source->shape, property->shape, &value, NULL, &client->scratch, &value))
        return false;
    thr_values_put(&client->cells, m.type, property, &value, to);
    return true;
}

static void migrate_property(throng_client *client, thr_actor *actor, migration m, thr_values values, thr_overlay *local) {
    const thr_property *property = m.property;
    thr_mark mark = thr_arena_mark(&client->scratch);
    /* If the game's value turns out to have changed, this is the previous one. */
    throng_value seen;
    if (property != m.type->movement && !thr_same_shape(m.source->shape, property->shape) &&
        thr_game_value(client, actor, m.source, thr_seen(actor, m.source), &seen)) {
        thr_keep(client, actor, property->in_game, property->game_shape, &seen);
    }
    if (!thr_is_hidden(actor, property)) migrate(client, m, actor->values, values);
    bool is_move = thr_is_part_of_movement(m.type, property);
    if (thr_overlay_has(actor->extras->local, m.old, m.source) && (property->has_client_authority || is_move)) {
        local->has[thr_index_of(m.type, property)] = migrate(client, m, actor->extras->local->values, local->values);
    }
    thr_arena_rewind(&client->scratch, mark);
}

/** A movement that this client writes brings its parts with it, including any that are new. */
static void join_parts(const thr_type *type, thr_overlay *local) {
    bool has_move = thr_overlay_has(local, type, type->movement);
    for (uint32_t i = 0; i < type->property_count; i++) {
        if (&type->properties[i] == type->parent || &type->properties[i] == type->teleports) local->has[i] = has_move;
    }
}

void thr_retype(throng_client *client, thr_actor *actor) {
    thr_memory *memory = &client->memory;
    const thr_type *old = actor->type;
    const thr_type *type = thr_game_type_at(&client->game, old->in_game)->server;
    /* An actor that keeps its old type is destroyed. */
    void *room = type ? thr_alloc(memory, 1, thr_values_size(type)) : NULL;
    thr_overlay *local = room && actor->extras->local ? thr_overlay_create(memory, type) : NULL;
    if (!room || (actor->extras->local && !local)) {
        thr_free(memory, room);
        return;
    }
    thr_drive_stop(client, actor);
    if (!type->movement) {
        thr_riding_forget(client, actor);
        thr_crowd_remove(client, actor);
    }
    thr_values values = thr_values_in(room, type);
    for (uint32_t i = 0; i < type->property_count; i++) {
        migration m = {old, source_of(old, &type->properties[i]), type, &type->properties[i]};
        if (m.source) migrate_property(client, actor, m, values, local);
    }
    if (actor->extras->local && local) {
        memcpy(local->position, actor->extras->local->position, sizeof local->position);
        join_parts(type, local);
    }

    thr_overlay_free(memory, old, actor->extras->local);
    thr_values_clear(memory, old, actor->values);
    if (actor->values.row != (void *)(actor + 1)) thr_free(memory, actor->values.row);
    actor->type = type;
    actor->values = values;
    if (local) thr_own_extras(actor)->local = local;
    if (actor->crowd_index == THR_NONE) thr_crowd_add(client, actor);
    if (actor->extras->kept) thr_touch(client, actor);
}
