/* The functions of the API that find types and actors. */
#include "client.h"

int32_t throng_type_count(const throng_client *client) {
    return (int32_t)client->game.types.count;
}

const throng_type *throng_type_at(const throng_client *client, int32_t type) {
    const thr_game_type *found = thr_game_type_at(&client->game, type);
    return found ? &found->open : NULL;
}

int32_t throng_find_type(const throng_client *client, const char *name) {
    return thr_game_find_type(&client->game, name);
}

int32_t throng_find_property(const throng_client *client, int32_t type, const char *name) {
    return thr_game_find_property(thr_game_type_at(&client->game, type), name);
}

int32_t throng_find_rpc(const throng_client *client, int32_t type, const char *name) {
    return thr_game_find_rpc(thr_game_type_at(&client->game, type), name);
}

uint32_t throng_actor_count(const throng_client *client) {
    return client->world.actors.all.count;
}

throng_id throng_actor_at(const throng_client *client, uint32_t index) {
    return index < throng_actor_count(client) ? client->world.actors.all.items[index]->id : THRONG_NO_ACTOR;
}

bool throng_exists(const throng_client *client, throng_id actor) {
    return thr_find(client, actor) != NULL;
}

int32_t throng_type_of(const throng_client *client, throng_id actor) {
    const thr_actor *found = thr_find(client, actor);
    return found ? found->type->in_game : THR_NONE;
}

throng_result throng_get_info(throng_client *client, throng_id actor, throng_actor_info *out) {
    const thr_actor *found = thr_require(client, actor);
    if (!found) return THRONG_ERROR_NO_ACTOR;
    if (!out) return thr_fail_null(client, "out");
    uint32_t key = thr_parent_key(found);
    const thr_actor *parent = thr_parent_of(client, found, key);
    *out = (throng_actor_info){
        .type = found->type->in_game,
        .level = (throng_level)found->level,
        .parent = parent ? parent->id : THRONG_NO_ACTOR,
        .authority_connection = found->authority_connection,
        .owner_connection = found->owner_connection,
        .teleports = (int32_t)thr_seen_field(found, found->type->teleports),
        .has_authority = found->has_authority,
        .is_owned = found->is_owned,
        .is_on_base = (key & THR_WALKING) != 0,
        .is_predicted = found->extras->predicted != NULL,
    };
    return THRONG_OK;
}

throng_id throng_own_actor(const throng_client *client, int32_t type) {
    const thr_actor_list *authored = &client->world.writes.actors;
    for (uint32_t i = 0; i < authored->count; i++) {
        const thr_actor *actor = authored->items[i];
        if (actor->has_authority && (type == THR_NONE || actor->type->in_game == type)) return actor->id;
    }
    return THRONG_NO_ACTOR;
}

static bool is_text(const throng_value *value, const char *text) {
    return value->kind == THRONG_STRING && thr_same_bytes((thr_bytes){value->as.bytes, value->count}, thr_bytes_of_text(text));
}

/** Finds a name among a sublevel's actors, each of which is a record of a name and an id. */
static throng_id startup_actor_of(throng_client *client, const thr_actor *actor, const char *sublevel, const char *name) {
    int32_t type = actor->type->in_game;
    throng_value value;
    if (throng_get(client, actor->id, throng_find_property(client, type, "name"), &value) != THRONG_OK) return THRONG_NO_ACTOR;
    if (sublevel && !is_text(&value, sublevel)) return THRONG_NO_ACTOR;
    if (throng_get(client, actor->id, throng_find_property(client, type, "actors"), &value) != THRONG_OK) return THRONG_NO_ACTOR;
    for (uint32_t i = 0; value.kind == THRONG_ARRAY && i < value.count; i++) {
        const throng_value *entry = &value.as.items[i];
        if (entry->kind != THRONG_RECORD || entry->count != 2 || !is_text(&entry->as.items[0], name)) continue;
        throng_id id = (throng_id)entry->as.items[1].as.integer;
        return throng_exists(client, id) ? id : THRONG_NO_ACTOR;
    }
    return THRONG_NO_ACTOR;
}

throng_id throng_startup_actor(throng_client *client, const char *sublevel, const char *name) {
    int32_t type = throng_find_type(client, "throng.Sublevel");
    thr_mark mark = thr_arena_mark(&client->scratch);
    throng_id found = THRONG_NO_ACTOR;
    for (uint32_t i = 0; name && !found && i < throng_actor_count(client); i++) {
        const thr_actor *actor = client->world.actors.all.items[i];
        if (actor->type->in_game == type) found = startup_actor_of(client, actor, sublevel, name);
    }
    thr_arena_rewind(&client->scratch, mark);
    return found;
}

throng_result throng_set_user_data(throng_client *client, throng_id actor, void *data) {
    thr_actor *found = thr_require(client, actor);
    if (!found) return THRONG_ERROR_NO_ACTOR;
    found->user_data = data;
    return THRONG_OK;
}

void *throng_user_data(const throng_client *client, throng_id actor) {
    const thr_actor *found = thr_find(client, actor);
    return found ? found->user_data : NULL;
}
