#include "client.h"

#include "base/maths.h"

enum { MAX_DEPTH = 8 };

/** The shortest time in which the gap closes after an actor has stepped on or off a base. */
static const double GAP_SECONDS = 0.4;

static const thr_actor *named_by(const throng_client *client, uint32_t key) {
    const thr_actor *actor = key > THR_WALKING ? thr_actor_in(client, (key / 2 - 1) / 256) : NULL;
    return actor && actor->crowd_index != THR_NONE && thr_key_of(actor->id) == (key & ~(uint32_t)THR_WALKING) ? actor : NULL;
}

const thr_actor *thr_parent_of(const throng_client *client, const thr_actor *rider, uint32_t key) {
    const thr_actor *parent = named_by(client, key);
    /* Actors are updated at different times, so their parents can form a loop. The newest link in it waits for the others to
     * change. */
    uint64_t since = rider->extras->ride && rider->extras->ride->key == key ? rider->extras->ride->since : UINT64_MAX;
    const thr_actor *each = parent;
    for (int depth = 0; each && each != rider && depth < MAX_DEPTH; depth++) {
        if (each->extras->ride && each->extras->ride->since > since) return parent;
        each = named_by(client, thr_parent_key(each));
    }
    return each == rider ? NULL : parent;
}

static thr_pose pose_of_row(const throng_client *client, const thr_type *type, const uint32_t *row) {
    thr_pose pose = {{0}};
    for (uint32_t axis = 0; axis < type->movement_fields; axis++) {
        pose.at[axis] = axis < THR_YAW ? (int32_t)row[axis] / client->world.description->units_per_metre
                                       : thr_extend(row[axis], 16) * (360.0 / 65536);
    }
    return pose;
}

void thr_position_from_row(const throng_client *client, thr_overlay *overlay) {
    for (int axis = 0; axis < 3; axis++)
        overlay->position[axis] = (int32_t)overlay->values.row[axis] / client->world.description->units_per_metre;
}

thr_pose thr_overlay_pose(const thr_type *type, const thr_overlay *overlay) {
    thr_pose pose = {{overlay->position[0], overlay->position[1], overlay->position[2]}};
    for (uint32_t axis = THR_YAW; axis < type->movement_fields; axis++)
        pose.at[axis] = thr_extend(overlay->values.row[axis], 16) * (360.0 / 65536);
    return pose;
}

static bool is_moved_here(const thr_actor *actor) {
    return actor->extras->predicted || thr_overlay_has(actor->extras->local, actor->type, actor->type->movement);
}

thr_pose thr_local_pose(const throng_client *client, const thr_actor *actor) {
    thr_catch_up(client, actor);
    if (!is_moved_here(actor)) return pose_of_row(client, actor->type, actor->values.row);
    return thr_overlay_pose(actor->type, actor->extras->predicted ? actor->extras->predicted : actor->extras->local);
}

/** An actor that this client moves walks on its base as that is drawn, since that is what the player sees and collides with. */
static bool sees_base_drawn(throng_client *client, const thr_actor *rider, uint32_t key) {
    bool is_drawn = (key & THR_WALKING) && rider->has_authority && client->world.crowd.is_in_use;
    if (is_drawn) thr_crowd_advance(client, throng_time(client));
    return is_drawn;
}

/** time is null for the newest pose. */
static thr_pose resolve(throng_client *client, const thr_actor *actor, const double *time, int depth) {
    const thr_ride *ride = actor->extras->ride;
    thr_pose pose = time && actor->extras->predicted ? thr_drive_pose(client, actor, *time)
                    : time && !is_moved_here(actor)  ? thr_track_pose(client, actor, *time)
                                                     : thr_local_pose(client, actor);
    if (!ride) return pose;

    uint32_t key = thr_parent_key(actor);
    uint32_t angles = actor->type->movement_fields - THR_YAW;
    const thr_actor *parent = depth < MAX_DEPTH ? thr_parent_of(client, actor, key) : NULL;
    if (parent) {
        double now = throng_time(client);
        thr_pose base = resolve(client, parent, !time && sees_base_drawn(client, actor, key) ? &now : time, depth + 1);
        thr_to_world(&pose, angles, &base);
    } else if (key != 0 && key == ride->lost_key) {
        thr_to_world(&pose, angles, &ride->lost);
    } else if (key != 0) {
        pose = ride->held;
    }
    if (time && *time < ride->gap_end) thr_pose_add(&pose, &ride->gap, thr_min(1, (ride->gap_end - *time) / ride->gap_seconds));
    return pose;
}

thr_pose thr_newest_pose(throng_client *client, const thr_actor *actor) {
    return resolve(client, actor, NULL, 0);
}

thr_pose thr_shown_pose(throng_client *client, const thr_actor *actor, double time) {
    return resolve(client, actor, &time, 0);
}

/** A rider is shown at the time of what carries it. */
static double shown_time(const throng_client *client, const thr_actor *actor, double time) {
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
        const thr_actor *parent = thr_parent_of(client, actor, thr_parent_key(actor));
        if (!parent) break;
        actor = parent;
    }
    return is_moved_here(actor) ? time : thr_path_time(client, actor, time);
}

bool thr_base_pose(throng_client *client, const thr_actor *rider, uint32_t key, thr_pose *pose, double *time) {
    const thr_actor *base = thr_parent_of(client, rider, key);
    const thr_clock *clock = &client->world.clock;
    /* The newest values can hold for a later time than the newest tick, since a quiet world sends nothing. */
    *time =
        thr_max(clock->newest, clock->time - thr_clock_lateness(clock) - client->world.crowd.pacing.periods[THRONG_FOREGROUND]);
    if (base && sees_base_drawn(client, rider, key)) {
        *pose = thr_shown_pose(client, base, clock->time);
        *time = shown_time(client, base, clock->time);
    } else if (base) {
        *pose = thr_newest_pose(client, base);
    } else if (key != 0 && rider->extras->ride && rider->extras->ride->lost_key == key) {
        *pose = rider->extras->ride->lost;
    } else {
        return false;
    }
    return true;
}

static thr_ride *ride_of(throng_client *client, thr_actor *actor) {
    thr_actor_list *special = &client->world.riding.special;
    if (actor->extras->ride || actor->crowd_index == THR_NONE || !thr_add_extras(client, actor) ||
        !THR_RESERVE(&client->memory, *special, special->count + 1))
        return actor->extras->ride;
    thr_own_extras(actor)->ride = thr_alloc(&client->memory, 1, sizeof *actor->extras->ride);
    if (!actor->extras->ride) return NULL;
    *actor->extras->ride = (thr_ride){.index = special->count, .gap_end = -INFINITY};
    special->items[special->count++] = actor;
    return actor->extras->ride;
}

static void drop_ride(throng_client *client, thr_actor *actor) {
    thr_actor_list *special = &client->world.riding.special;
    if (!actor->extras->ride) return;
    thr_actor *last = special->items[--special->count];
    special->items[actor->extras->ride->index] = last;
    last->extras->ride->index = actor->extras->ride->index;
    thr_free(&client->memory, actor->extras->ride);
    thr_own_extras(actor)->ride = NULL;
}

void thr_hold_pose(throng_client *client, thr_actor *actor) {
    const thr_crowd *crowd = &client->world.crowd;
    if (!actor->type->parent || actor->crowd_index == THR_NONE) return;
    thr_pose pose = resolve(client, actor, crowd->is_in_use ? &crowd->shown_at : NULL, 0);
    if (ride_of(client, actor)) actor->extras->ride->held = pose;
}

/** Returns whether the actor's parent has changed since the last time. */
static bool follow_parent(throng_client *client, thr_actor *actor) {
    thr_ride *ride = actor->extras->ride;
    if (!ride || ride->key == thr_parent_key(actor)) return false;
    ride->key = thr_parent_key(actor);
    ride->since = ++client->world.riding.changes;
    ride->gap_end = -INFINITY;
    return true;
}

void thr_classify(throng_client *client, thr_actor *actor) {
    if (thr_parent_key(actor) != 0 || is_moved_here(actor)) {
        ride_of(client, actor);
        follow_parent(client, actor);
    } else if (actor->extras->ride &&
               (follow_parent(client, actor) || actor->extras->ride->gap_end <= client->world.crowd.shown_at)) {
        drop_ride(client, actor);
    }
}

void thr_note_move(throng_client *client, thr_actor *actor, int32_t tick) {
    const thr_crowd *crowd = &client->world.crowd;
    bool is_smooth = thr_crowd_sample(client, actor, tick);
    if (!actor->extras->ride) return;
    if (follow_parent(client, actor) && is_smooth) {
        /* The client that stepped saw the base at another time than this one does, so the actor would jump by the base's travel
         * in between. */
        thr_ride *ride = actor->extras->ride;
        thr_pose after = thr_shown_pose(client, actor, crowd->shown_at);
        ride->gap = thr_pose_gap(&ride->held, &after);
        ride->gap_seconds = thr_max(GAP_SECONDS, crowd->pacing.delays[actor->level] - crowd->pacing.delays[THRONG_FOREGROUND]);
        ride->gap_end = crowd->shown_at + ride->gap_seconds;
    }
    thr_classify(client, actor);
}

void thr_riding_forget(throng_client *client, thr_actor *actor) {
    const thr_actor_list *special = &client->world.riding.special;
    for (uint32_t i = 0; actor->crowd_index != THR_NONE && i < special->count; i++) {
        thr_ride *ride = special->items[i]->extras->ride;
        if ((ride->key & ~(uint32_t)THR_WALKING) != thr_key_of(actor->id)) continue;
        ride->lost = thr_newest_pose(client, actor);
        ride->lost_key = ride->key;
    }
    drop_ride(client, actor);
}

throng_result thr_require_movement(throng_client *client, throng_id id, thr_actor **out) {
    *out = thr_require(client, id);
    if (!*out) return THRONG_ERROR_NO_ACTOR;
    if (!(*out)->type->movement) return THR_FAIL(client, THRONG_ERROR_ARGUMENT, "%s has no movement", (*out)->type->name);
    return (*out)->crowd_index == THR_NONE ? thr_fail_memory(client) : THRONG_OK;
}

static throng_result get_pose(throng_client *client, throng_id id, bool is_local, throng_pose *out) {
    thr_actor *actor;
    throng_result result = out ? thr_require_movement(client, id, &actor) : thr_fail_null(client, "out");
    if (result != THRONG_OK) return result;
    thr_pose pose = is_local ? thr_local_pose(client, actor) : thr_newest_pose(client, actor);
    *out = thr_open_pose(&pose);
    return THRONG_OK;
}

throng_result throng_get_pose(throng_client *client, throng_id actor, throng_pose *out) {
    return get_pose(client, actor, false, out);
}

throng_result throng_get_local_pose(throng_client *client, throng_id actor, throng_pose *out) {
    return get_pose(client, actor, true, out);
}

throng_result throng_smoothed_pose(throng_client *client, throng_id actor, double time, throng_pose *out) {
    thr_actor *found;
    throng_result result = out ? thr_require_movement(client, actor, &found) : thr_fail_null(client, "out");
    if (result == THRONG_OK) result = thr_crowd_ask(client, time);
    if (result != THRONG_OK) return result;
    thr_pose pose = thr_shown_pose(client, found, time);
    *out = thr_open_pose(&pose);
    return THRONG_OK;
}

throng_result throng_shown_time(throng_client *client, throng_id actor, double time, double *out) {
    thr_actor *found;
    throng_result result = out ? thr_require_movement(client, actor, &found) : thr_fail_null(client, "out");
    if (result == THRONG_OK) result = thr_crowd_ask(client, time);
    if (result == THRONG_OK) *out = shown_time(client, found, time);
    return result;
}
