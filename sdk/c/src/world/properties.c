#include "client.h"

#include <inttypes.h>

typedef struct thr_kept {
    struct thr_kept *next;
    int32_t property;
    thr_cell *cell;
} kept;

bool thr_game_value(throng_client *client, const thr_actor *actor, const thr_property *property, thr_values from,
                    throng_value *out) {
    if (!property->is_in_row && !from.cells[property->place]) return thr_empty_value(property->game_shape, &client->scratch, out);
    return thr_values_get(&client->cells, actor->type, property, from, out) &&
           thr_convert(property->shape, property->game_shape, out, NULL, &client->scratch, out);
}

bool thr_kept_value(throng_client *client, const thr_actor *actor, int32_t property, const thr_shape *shape, throng_value *out) {
    for (const kept *each = actor->extras->kept; each; each = each->next) {
        if (each->property == property) return thr_cell_value(each->cell, shape, &client->scratch, out);
    }
    return false;
}

void thr_keep(throng_client *client, thr_actor *actor, int32_t property, const thr_shape *shape, const throng_value *value) {
    thr_kept_drop(client, actor, property);
    kept *fresh = thr_add_extras(client, actor) ? thr_alloc(&client->memory, 1, sizeof *fresh) : NULL;
    if (!fresh) return;
    *fresh = (kept){actor->extras->kept, property, thr_cell_of_value(&client->cells, shape, value)};
    thr_own_extras(actor)->kept = fresh;
}

void thr_kept_drop(throng_client *client, thr_actor *actor, int32_t property) {
    kept **link = &thr_own_extras(actor)->kept;
    while (*link && (*link)->property != property) link = &(*link)->next;
    kept *found = *link;
    if (!found) return;
    *link = found->next;
    thr_cell_replace(&client->memory, &found->cell, NULL);
    thr_free(&client->memory, found);
}

void thr_kept_free(throng_client *client, thr_actor *actor) {
    while (actor->extras->kept) thr_kept_drop(client, actor, actor->extras->kept->property);
}

throng_result thr_to_server(throng_client *client, const char *type, const char *member, const thr_shape *game_shape,
                            const thr_shape *server_shape, const throng_value *value, const throng_value *old,
                            throng_value *out) {
    thr_text why;
    if (!thr_check_value(game_shape, value, &client->scratch, &why))
        return THR_FAIL(client, THRONG_ERROR_VALUE, "%s.%s%s", type, member, why.chars);
    if (thr_convert(game_shape, server_shape, value, old, &client->scratch, out)) return THRONG_OK;
    return THR_FAIL(client, THRONG_ERROR_VALUE, "the server's version of %s.%s cannot hold that value", type, member);
}

/** One property of one actor, as a function of the API names it. */
typedef struct target {
    thr_actor *actor;
    const throng_property *open;
    /** Null if the server lacks it. */
    const thr_property *server;
} target;

static throng_result check_index(throng_client *client, const thr_game_type *type, int32_t property) {
    if (property >= 0 && property < type->open.property_count) return THRONG_OK;
    if (property == THR_NONE)
        return THR_FAIL(client, THRONG_ERROR_ARGUMENT,
                        "%s has no property with the index -1; check the name given to throng_find_property()", type->open.name);
    return THR_FAIL(client, THRONG_ERROR_ARGUMENT, "%s has no property with the index %" PRId32, type->open.name, property);
}

static throng_result find_target(throng_client *client, throng_id id, int32_t property, target *out) {
    thr_actor *actor = thr_require(client, id);
    if (!actor) return THRONG_ERROR_NO_ACTOR;
    const thr_game_type *type = thr_game_type_at(&client->game, actor->type->in_game);
    if (check_index(client, type, property) != THRONG_OK) return THRONG_ERROR_ARGUMENT;
    *out = (target){actor, &type->open.properties[property], type->properties[property].server};
    if (type->server == actor->type) return THRONG_OK;
    /* The actor is ending play because its type has gone from the server. */
    out->server = NULL;
    for (uint32_t i = 0; i < actor->type->property_count; i++) {
        if (actor->type->properties[i].in_game == property) out->server = &actor->type->properties[i];
    }
    return THRONG_OK;
}

throng_result throng_get(throng_client *client, throng_id actor, int32_t property, throng_value *out) {
    target t;
    throng_result result = find_target(client, actor, property, &t);
    if (result != THRONG_OK) return result;
    if (!out) return thr_fail_null(client, "out");
    const thr_shape *shape = thr_shape_of(t.open->shape);
    if (shape->open.kind == THRONG_MOVEMENT)
        return THR_FAIL(client, THRONG_ERROR_ARGUMENT, "%s.%s is a movement; use throng_get_pose()", t.actor->type->name,
                        t.open->name);
    bool is_read = (t.server && thr_game_value(client, t.actor, t.server, thr_seen(t.actor, t.server), out)) ||
                   thr_kept_value(client, t.actor, property, shape, out) || thr_empty_value(shape, &client->scratch, out);
    return is_read && !client->memory.has_failed ? THRONG_OK : thr_fail_memory(client);
}

static bool is_sent_here(const thr_actor *actor, const thr_property *property) {
    return thr_seen(actor, property).row != actor->values.row ||
           (actor->level >= property->level && !thr_is_hidden(actor, property));
}

bool throng_is_current(throng_client *client, throng_id actor, int32_t property) {
    target t;
    if (find_target(client, actor, property, &t) != THRONG_OK || !t.server || !is_sent_here(t.actor, t.server)) return false;
    if (thr_same_shape(t.server->shape, t.server->game_shape) || t.server == t.actor->type->movement) return true;
    thr_mark mark = thr_arena_mark(&client->scratch);
    throng_value value;
    bool fits = thr_game_value(client, t.actor, t.server, thr_seen(t.actor, t.server), &value);
    thr_arena_rewind(&client->scratch, mark);
    return fits;
}

static throng_result set_value(throng_client *client, thr_actor *actor, const thr_property *property, const throng_value *value) {
    const thr_type *type = actor->type;
    /* A value that has not been sent reads as zeros, which must not be kept as if they were the server's. */
    throng_value old;
    bool has_old = !thr_same_shape(property->shape, property->game_shape) &&
                   (thr_is_collection(property->shape) || is_sent_here(actor, property)) &&
                   thr_values_get(&client->cells, type, property, thr_seen(actor, property), &old);
    throng_value converted;
    throng_result result = thr_to_server(client, type->name, property->name, property->game_shape, property->shape, value,
                                         has_old ? &old : NULL, &converted);
    if (result != THRONG_OK) return result;
    for (uint32_t i = 0; value->kind == THRONG_MAP && i < value->count; i++) {
        if (thr_knows_key(property->game_shape, property->shape, &value->as.items[i])) continue;
        return THR_FAIL(client, THRONG_ERROR_VALUE, "the server's version of %s.%s lacks the key of entry %" PRIu32, type->name,
                        property->name, i);
    }
    return thr_write(client, actor, property, &converted);
}

throng_result throng_set(throng_client *client, throng_id actor, int32_t property, const throng_value *value) {
    target t;
    throng_result result = find_target(client, actor, property, &t);
    if (result != THRONG_OK) return result;
    const thr_type *type = t.actor->type;
    if (!t.server)
        return THR_FAIL(client, THRONG_ERROR_NOT_ON_SERVER, "the server's version of the game lacks %s.%s", type->name,
                        t.open->name);
    if (thr_is_part_of_movement(type, t.server))
        return THR_FAIL(client, THRONG_ERROR_ARGUMENT, "%s.%s belongs to the movement; use throng_move()", type->name,
                        t.open->name);
    if (!thr_may_write(client, t.actor, t.server)) return THRONG_ERROR_NOT_ALLOWED;
    thr_mark mark = thr_arena_mark(&client->scratch);
    result = set_value(client, t.actor, t.server, value);
    thr_arena_rewind(&client->scratch, mark);
    return result;
}

throng_result throng_watch(throng_client *client, int32_t type, int32_t property, bool is_watched) {
    thr_game_type *found = thr_game_type_at(&client->game, type);
    if (!found) return THR_FAIL(client, THRONG_ERROR_ARGUMENT, "no type has the index %" PRId32, type);
    if (check_index(client, found, property) != THRONG_OK) return THRONG_ERROR_ARGUMENT;
    const thr_property *server = found->properties[property].server;
    if (server && server == found->server->movement) {
        thr_catch_up_all(client);
        found->server->is_movement_watched = is_watched;
    }
    found->properties[property].is_watched = is_watched;
    return THRONG_OK;
}
