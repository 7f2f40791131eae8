#include "client.h"

enum { USUAL_SPAWNS = 1024 };

void thr_touch(throng_client *client, thr_actor *actor) {
    thr_changes *changes = &client->world.changes;
    const thr_type *type = actor->type;
    if (!actor->has_begun || actor->change_index != THR_NONE) return;
    void *room = thr_arena_alloc(&changes->arena, 1, thr_values_size(type));
    if (!room || !THR_RESERVE(&client->memory, changes->touched, changes->touched.count + 1)) return;
    thr_before before = {actor, thr_values_in(room, type), actor->level, actor->is_owned};
    thr_values_share(type, actor->values, before.values);
    for (uint32_t i = 0; (actor->extras->local || actor->extras->predicted) && i < type->property_count; i++) {
        thr_values_copy(&client->memory, &type->properties[i], thr_seen(actor, &type->properties[i]), before.values);
    }
    actor->change_index = (int32_t)changes->touched.count;
    changes->touched.items[changes->touched.count++] = before;
}

void thr_note_write(throng_client *client, thr_actor *actor, const thr_property *property) {
    const thr_changes *changes = &client->world.changes;
    if (!property || thr_is_replaying(actor)) return;
    if (actor->extras->kept) thr_kept_drop(client, actor, property->in_game);
    if (actor->change_index == THR_NONE) return;
    const thr_before *before = &changes->touched.items[actor->change_index];
    /* The running event still needs the old value, and its property is not compared again. */
    if (changes->running && changes->running->before == before && changes->running->property == property) return;
    thr_values_copy(&client->memory, property, thr_seen(actor, property), before->values);
}

/** Returns whether the game's value has changed. The server's may change in ways that the game's version cannot see or hold. */
static bool compare(throng_client *client, thr_change *change) {
    thr_actor *actor = change->before->actor;
    const thr_property *property = change->property;
    const thr_shape *shape = property->game_shape;
    bool was_kept = thr_kept_value(client, actor, property->in_game, shape, &change->old_value);
    if (!was_kept && !thr_game_value(client, actor, property, change->before->values, &change->old_value) &&
        !thr_empty_value(shape, &client->scratch, &change->old_value))
        return false;
    if (!thr_game_value(client, actor, property, thr_seen(actor, property), &change->new_value)) {
        if (!was_kept) thr_keep(client, actor, property->in_game, shape, &change->old_value);
        return false;
    }
    thr_kept_drop(client, actor, property->in_game);
    return thr_compare_values(&change->old_value, &change->new_value) != 0;
}

static void announce_property(throng_client *client, const thr_before *before, const thr_property *property) {
    thr_actor *actor = before->actor;
    bool is_movement = property == actor->type->movement;
    if (thr_values_equal(property, before->values, thr_seen(actor, property)) && (is_movement || !actor->extras->kept)) return;
    bool is_watched = thr_game_type_at(&client->game, actor->type->in_game)->properties[property->in_game].is_watched;
    if (!is_watched && (is_movement || (!actor->extras->kept && thr_same_shape(property->shape, property->game_shape)))) return;

    thr_mark mark = thr_arena_mark(&client->scratch);
    thr_change change = {.before = before, .property = property};
    if ((is_movement || compare(client, &change)) && is_watched) {
        /* The callback may write the property, which would release its cell. */
        thr_cell *new_cell = property->is_in_row ? NULL : thr_cell_share(thr_seen(actor, property).cells[property->place]);
        change.old_cell = property->is_in_row ? NULL : before->values.cells[property->place];
        change.new_cell = new_cell;
        client->world.changes.running = &change;
        thr_emit(client, thr_event_of(THRONG_EVENT_CHANGE, actor, property->in_game));
        client->world.changes.running = NULL;
        thr_cell_replace(&client->memory, &new_cell, NULL);
    }
    thr_arena_rewind(&client->scratch, mark);
}

static void announce_code(throng_client *client, throng_event_kind kind, const thr_actor *actor, int32_t code,
                          int32_t previous_code) {
    throng_event event = thr_event_of(kind, actor, THR_NONE);
    event.code = code;
    event.previous_code = previous_code;
    if (code != previous_code && !thr_must_stop(client)) thr_emit(client, event);
}

static void announce_actor(throng_client *client, const thr_before *before) {
    thr_actor *actor = before->actor;
    announce_code(client, THRONG_EVENT_LEVEL, actor, actor->level, before->level);
    announce_code(client, THRONG_EVENT_OWNERSHIP, actor, actor->is_owned, before->is_owned);
    for (uint32_t i = 0; i < actor->type->property_count && !thr_must_stop(client); i++)
        announce_property(client, before, &actor->type->properties[i]);
    actor->change_index = THR_NONE;
    thr_values_clear(&client->memory, actor->type, before->values);
}

void thr_announce(throng_client *client) {
    thr_changes *changes = &client->world.changes;
    if (changes->spawned.count == 0 && changes->touched.count == 0) return;
    for (uint32_t i = 0; i < changes->spawned.count && !thr_must_stop(client); i++) {
        changes->spawned.items[i]->has_begun = true;
        thr_emit(client, thr_event_of(THRONG_EVENT_SPAWN, changes->spawned.items[i], THR_NONE));
    }
    for (uint32_t i = 0; i < changes->touched.count; i++) announce_actor(client, &changes->touched.items[i]);
    changes->spawned.count = changes->touched.count = 0;
    /* Only a roster makes the list this long. */
    if (changes->spawned.capacity > USUAL_SPAWNS) THR_RELEASE(&client->memory, changes->spawned);
    thr_arena_rewind(&changes->arena, (thr_mark){0});
}

void thr_changes_free(throng_client *client) {
    THR_RELEASE(&client->memory, client->world.changes.spawned);
    THR_RELEASE(&client->memory, client->world.changes.touched);
    thr_arena_free(&client->world.changes.arena);
}

throng_result throng_previous(throng_client *client, throng_value *out) {
    const thr_change *change = client->world.changes.running;
    if (!change) return THR_FAIL(client, THRONG_ERROR_STATE, "a previous value can be read only during THRONG_EVENT_CHANGE");
    if (!out) return thr_fail_null(client, "out");
    if (change->property->shape->open.kind == THRONG_MOVEMENT)
        return THR_FAIL(client, THRONG_ERROR_ARGUMENT, "a movement has no previous value");
    *out = change->old_value;
    return THRONG_OK;
}
