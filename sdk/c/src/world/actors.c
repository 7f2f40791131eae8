#include "client.h"

#include <inttypes.h>

static const thr_extras NO_EXTRAS = {0};

thr_actor *thr_actor_in(const throng_client *client, uint32_t slot) {
    const thr_actor_list *list = &client->world.actors.slots[slot >= THR_SHARED_SLOTS];
    return slot < THR_SLOTS && slot % THR_SHARED_SLOTS < list->capacity ? list->items[slot % THR_SHARED_SLOTS] : NULL;
}

thr_actor *thr_find(const throng_client *client, throng_id id) {
    thr_actor *actor = thr_actor_in(client, thr_slot(id));
    if (actor && actor->id == id) return actor;
    const thr_actor_list *departed = &client->world.actors.departed;
    for (uint32_t i = 0; i < departed->count; i++) {
        if (departed->items[i]->id == id) return departed->items[i];
    }
    return NULL;
}

thr_actor *thr_require(throng_client *client, throng_id id) {
    thr_actor *actor = thr_find(client, id);
    if (!actor) thr_say(&client->error, "the client holds no actor with the id %" PRIu64, id);
    return actor;
}

thr_actor *thr_spawn(throng_client *client, throng_id id, const thr_type *type, throng_level level, bool is_departed) {
    thr_memory *memory = &client->memory;
    thr_actors *actors = &client->world.actors;
    thr_actor *previous = is_departed ? NULL : thr_actor_in(client, thr_slot(id));
    if (previous) thr_destroy(client, previous);

    thr_actor_list *home = is_departed ? &actors->departed : &actors->slots[thr_slot(id) >= THR_SHARED_SLOTS];
    uint32_t at = is_departed ? home->count : thr_slot(id) % THR_SHARED_SLOTS;
    if (thr_must_stop(client) || !THR_RESERVE(memory, *home, at + 1) || !THR_RESERVE(memory, actors->all, actors->all.count + 1))
        return NULL;
    size_t size = sizeof(thr_actor) + thr_values_size(type);
    thr_actor *actor = thr_alloc_sized(memory, size);
    if (!actor) return NULL;
    *actor = (thr_actor){
        .id = id,
        .type = type,
        .values = thr_values_in(actor + 1, type),
        .extras = &NO_EXTRAS,
        .size = (uint32_t)size,
        .ticks = {THR_NO_TICK, THR_NO_TICK, THR_NO_TICK},
        .channels = {THR_NONE, THR_NONE, THR_NONE},
        .level = (uint8_t)level,
        .index = actors->all.count,
        .crowd_index = THR_NONE,
        .change_index = THR_NONE,
    };
    home->items[at] = actor;
    home->count += is_departed;
    actors->all.items[actors->all.count++] = actor;
    (void)THR_PUSH(memory, client->world.changes.spawned, actor);
    thr_crowd_add(client, actor);
    return thr_must_stop(client) ? NULL : actor;
}

void thr_unlist(thr_actor_list *list, const thr_actor *actor) {
    for (uint32_t i = list->count; i-- > 0;) {
        if (list->items[i] != actor) continue;
        THR_REMOVE(*list, i, 1);
        return;
    }
}

void thr_destroy(throng_client *client, thr_actor *actor) {
    thr_actors *actors = &client->world.actors;
    thr_catch_up(client, actor);
    thr_announce(client);
    if (actor->has_begun) thr_emit(client, thr_event_of(THRONG_EVENT_DESTROY, actor, THR_NONE));

    thr_focus_forget(client, actor->id);
    thr_drive_free(client, actor);
    thr_riding_forget(client, actor);
    thr_crowd_remove(client, actor);
    thr_writes_forget(client, actor);
    thr_kept_free(client, actor);
    thr_values_clear(&client->memory, actor->type, actor->values);
    if (actor->values.row != (void *)(actor + 1)) thr_free(&client->memory, actor->values.row);

    uint32_t slot = thr_slot(actor->id);
    if (thr_actor_in(client, slot) == actor) actors->slots[slot >= THR_SHARED_SLOTS].items[slot % THR_SHARED_SLOTS] = NULL;
    thr_unlist(&actors->departed, actor);
    thr_actor *last = actors->all.items[--actors->all.count];
    actors->all.items[actor->index] = last;
    last->index = actor->index;
    if (actor->extras != &NO_EXTRAS) thr_free(&client->memory, thr_own_extras(actor));
    thr_free_sized(&client->memory, actor, actor->size);
}

bool thr_add_extras(throng_client *client, thr_actor *actor) {
    if (actor->extras != &NO_EXTRAS) return true;
    const thr_extras *own = thr_alloc(&client->memory, 1, sizeof *own);
    if (own) actor->extras = own;
    return own != NULL;
}

void thr_destroy_all(throng_client *client, bool (*is_doomed)(const throng_client *, const thr_actor *)) {
    const thr_actor_list *all = &client->world.actors.all;
    for (uint32_t i = all->count; i-- > 0;) {
        if (!is_doomed || is_doomed(client, all->items[i])) thr_destroy(client, all->items[i]);
    }
}

void thr_actors_free(throng_client *client) {
    thr_actors *actors = &client->world.actors;
    THR_RELEASE(&client->memory, actors->slots[0]);
    THR_RELEASE(&client->memory, actors->slots[1]);
    THR_RELEASE(&client->memory, actors->all);
    THR_RELEASE(&client->memory, actors->departed);
}

void thr_expect_rows(void *user, const uint32_t *slots, uint32_t count) {
    const throng_client *client = user;
    const thr_crowd *crowd = &client->world.crowd;
    size_t bytes = sizeof(thr_actor) - offsetof(thr_actor, id) + sizeof(uint32_t) * THR_AXES;
    for (uint32_t i = 0; i < count; i++) {
        const thr_actor *actor = thr_actor_in(client, slots[i]);
        if (actor) thr_prefetch(&actor->id, bytes);
    }
    for (uint32_t i = 0; crowd->is_in_use && i < count; i++) {
        const thr_actor *actor = thr_actor_in(client, slots[i]);
        if (actor && actor->crowd_index != THR_NONE) thr_track_prefetch(crowd->tracks.items[actor->crowd_index]);
    }
}

static void show_movement(const thr_level_settings *level, const thr_type *type, const uint32_t *row, uint32_t *shown) {
    for (uint32_t field = 0; field < 3; field++) shown[field] = row[field] << level->dropped_bits;
    for (uint32_t field = 3; field < type->movement_fields; field++) {
        const thr_property *precise = type->precise_angles[field - 3];
        shown[field] = precise ? row[precise->place] & UINT16_MAX : row[field] << (16 - level->angle_bits);
    }
}

bool thr_show_row(void *user, throng_id id, const thr_type *type, throng_level level, int32_t tick, const uint32_t *row) {
    throng_client *client = user;
    thr_actor *actor = thr_actor_in(client, thr_slot(id));
    if (!actor || actor->id != id || actor->level != level || actor->type != type) return false;
    uint32_t *shown = actor->values.row;
    bool has_moved = type->movement && tick >= actor->ticks[THRONG_BACKGROUND];
    if (has_moved) {
        if (type->is_movement_watched) thr_touch(client, actor);
        if (type->parent && row[type->parent->place] != shown[type->parent->place]) thr_hold_pose(client, actor);
        show_movement(&client->world.description->levels[level], type, row, shown);
    }
    /* A field keeps a value from a later tick, which a higher level may have given it. */
    for (uint32_t each = 0, field = type->movement_fields; each <= level; field = type->field_counts[each++]) {
        if (tick < actor->ticks[each]) continue;
        actor->ticks[each] = tick;
        for (; field < type->field_counts[each]; field++) {
            if (shown[field] == row[field]) continue;
            thr_touch(client, actor);
            shown[field] = row[field];
        }
    }
    bool needs_each_move = actor->extras->ride || client->world.crowd.is_in_use;
    if (has_moved && needs_each_move) thr_note_move(client, actor, tick);
    return tick == actor->ticks[THRONG_BACKGROUND] && !needs_each_move && !type->is_movement_watched;
}

void thr_catch_up(const throng_client *client, const thr_actor *actor) {
    if (actor->level == THRONG_BACKGROUND) {
        thr_pages_catch_up(&client->world.pages, thr_slot(actor->id));
    } else {
        thr_blocks_catch_up(&client->world.blocks[actor->level - 1], (uint32_t)actor->channels[actor->level]);
    }
}

void thr_catch_up_all(const throng_client *client) {
    for (uint32_t i = 0; i < client->world.actors.all.count; i++) thr_catch_up(client, client->world.actors.all.items[i]);
}

void thr_set_channel(throng_client *client, thr_actor *actor, throng_level level, int32_t channel) {
    thr_catch_up(client, actor);
    actor->channels[level] = (int16_t)channel;
    uint8_t shown = THRONG_FOREGROUND;
    while (shown > THRONG_BACKGROUND && actor->channels[shown] == THR_NONE) shown--;
    if (shown != actor->level) {
        thr_touch(client, actor);
        actor->level = shown;
        thr_crowd_set_level(client, actor);
    }
    /* An actor at rest is not sent again, so show the row that this level already has. */
    if (shown == THRONG_BACKGROUND) {
        thr_pages_repeat(&client->world.pages, thr_slot(actor->id));
    } else {
        thr_blocks_repeat(&client->world.blocks[shown - 1], (uint32_t)actor->channels[shown]);
    }
}

void thr_set_role(throng_client *client, thr_actor *actor, uint32_t flags) {
    thr_touch(client, actor);
    actor->has_authority = (flags & THR_HAS_AUTHORITY) != 0;
    actor->is_owned = (flags & THR_IS_OWNED) != 0;
    actor->is_doubted = false;
    for (uint32_t i = 0; i < actor->type->cell_count; i++) {
        if (thr_is_hidden(actor, actor->type->by_cell[i])) thr_cell_replace(&client->memory, &actor->values.cells[i], NULL);
    }
    if (actor->has_authority) thr_writes_adopt(client, actor);
    if (flags == 0) thr_drive_stop(client, actor);
}
