#include "client.h"

#include <inttypes.h>
#include <math.h>

void thr_crowd_init(thr_crowd *crowd, const thr_description *description) {
    thr_pacing_init(&crowd->pacing, description);
    crowd->scales = (thr_scales){1.0 / description->tick_hz, 1 / description->units_per_metre, &crowd->pacing};
    crowd->shown_at = -INFINITY;
}

static void free_tracks(throng_client *client) {
    thr_crowd *crowd = &client->world.crowd;
    for (uint32_t i = 0; i < crowd->tracks.count; i++) thr_track_free(crowd->tracks.items[i], &client->memory);
    THR_RELEASE(&client->memory, crowd->tracks);
    thr_lines_free(&crowd->lines, &client->memory);
}

void thr_crowd_free(throng_client *client) {
    free_tracks(client);
    THR_RELEASE(&client->memory, client->world.crowd.ids);
    THR_RELEASE(&client->memory, client->world.crowd.types);
}

static uint32_t field_of(const thr_actor *actor, const thr_property *property) {
    return property ? actor->values.row[property->place] : 0;
}

static thr_sample sample_of(const thr_actor *actor, int32_t tick) {
    const uint32_t *row = actor->values.row;
    thr_sample sample = {.tick = tick, .position = {(int32_t)row[THR_X], (int32_t)row[THR_Y], (int32_t)row[THR_Z]}};
    for (uint32_t i = 0; i < 3 && THR_YAW + i < actor->type->movement_fields; i++)
        sample.angles[i] = (int16_t)thr_extend(row[THR_YAW + i], 16);
    sample.teleports = (uint8_t)field_of(actor, actor->type->teleports);
    return sample;
}

static bool add_track(throng_client *client, const thr_actor *actor) {
    thr_crowd *crowd = &client->world.crowd;
    uint32_t index = crowd->tracks.count;
    /* When smoothing starts, this gives the arrays the whole crowd's size in one step. */
    uint32_t wanted = crowd->ids.capacity;
    bool has_room = THR_RESERVE(&client->memory, crowd->tracks, wanted) &&
                    thr_lines_reserve(&crowd->lines, &client->memory, wanted, actor->type->movement_fields > THR_PITCH);
    thr_track *track = has_room ? thr_track_create(&client->memory, actor->level) : NULL;
    if (!track) return false;
    thr_sample sample = sample_of(actor, actor->ticks[THRONG_BACKGROUND]);
    thr_track_restart(track, &sample);
    track->key = field_of(actor, actor->type->parent);
    crowd->tracks.items[crowd->tracks.count++] = track;
    thr_lines_forget(&crowd->lines, index);
    return true;
}

void thr_crowd_add(throng_client *client, thr_actor *actor) {
    thr_crowd *crowd = &client->world.crowd;
    uint32_t index = crowd->ids.count;
    if (!actor->type->movement || !THR_RESERVE(&client->memory, crowd->ids, index + 1) ||
        !THR_RESERVE(&client->memory, crowd->types, index + 1))
        return;
    if (crowd->is_in_use && !add_track(client, actor)) return;
    crowd->ids.items[crowd->ids.count++] = actor->id;
    crowd->types.items[crowd->types.count++] = actor->type->in_game;
    actor->crowd_index = (int32_t)index;
}

void thr_crowd_remove(throng_client *client, thr_actor *actor) {
    thr_crowd *crowd = &client->world.crowd;
    int32_t index = actor->crowd_index;
    if (index == THR_NONE) return;
    crowd->ids.items[index] = crowd->ids.items[--crowd->ids.count];
    crowd->types.items[index] = crowd->types.items[--crowd->types.count];
    thr_find(client, crowd->ids.items[index])->crowd_index = index;
    actor->crowd_index = THR_NONE;
    if (!crowd->is_in_use) return;
    thr_track_free(crowd->tracks.items[index], &client->memory);
    crowd->tracks.items[index] = crowd->tracks.items[--crowd->tracks.count];
    thr_lines_forget(&crowd->lines, (uint32_t)index);
}

static double path_time(const thr_crowd *crowd, const thr_track *track, double time) {
    return thr_track_time(track, time - thr_lag_of(&crowd->pacing, track->level));
}

void thr_crowd_set_level(throng_client *client, const thr_actor *actor) {
    thr_crowd *crowd = &client->world.crowd;
    if (!crowd->is_in_use || actor->crowd_index == THR_NONE) return;
    thr_track *track = crowd->tracks.items[actor->crowd_index];
    double shown = path_time(crowd, track, crowd->shown_at);
    double level_time = crowd->shown_at - thr_lag_of(&crowd->pacing, actor->level);
    track->ease_rate = (float)(level_time > shown ? THR_SHRINK_EASE : -THR_GROW_EASE);
    track->ease_end = actor->has_begun ? level_time + (level_time - shown) / track->ease_rate : -INFINITY;
    thr_track_set_level(track, &crowd->scales, actor->level, shown);
    thr_lines_forget(&crowd->lines, (uint32_t)actor->crowd_index);
}

/** An actor that moved in its last sample was due another after a period. */
static void count_gap(thr_crowd *crowd, const thr_track *track, int32_t tick) {
    const thr_sample *last = &track->samples[track->count - 1];
    if (track->count < 2 || track->sampled_level != track->level || tick <= last->tick) return;
    if (last->position[THR_X] == last[-1].position[THR_X] && last->position[THR_Y] == last[-1].position[THR_Y]) return;
    thr_pacing_count_gap(&crowd->pacing, track->level, ((double)tick - last->tick) * crowd->scales.tick_seconds);
}

bool thr_crowd_sample(throng_client *client, const thr_actor *actor, int32_t tick) {
    thr_crowd *crowd = &client->world.crowd;
    if (!crowd->is_in_use || actor->crowd_index == THR_NONE) return false;
    thr_track **place = &crowd->tracks.items[actor->crowd_index];
    thr_track *track = *place;
    thr_sample sample = sample_of(actor, tick);
    uint32_t key = field_of(actor, actor->type->parent);
    sample.is_jump = sample.teleports != track->samples[track->count - 1].teleports;
    /* An actor that has never been shown starts at its latest row, and samples relative to different parents cannot be
     * interpolated. */
    bool restarts = !actor->has_begun || key != track->key;
    track->key = key;
    if (restarts) {
        thr_track_restart(track, &sample);
    } else {
        count_gap(crowd, track, tick);
    }
    if (restarts || thr_track_add(place, &client->memory, &crowd->scales, &sample, path_time(crowd, track, crowd->shown_at))) {
        thr_lines_forget(&crowd->lines, (uint32_t)actor->crowd_index);
    }
    return actor->has_begun && !sample.is_jump;
}

void thr_crowd_advance(throng_client *client, double time) {
    thr_crowd *crowd = &client->world.crowd;
    if (time <= crowd->shown_at) return;
    thr_pacing_advance(&crowd->pacing, time - crowd->shown_at, thr_clock_lateness(&client->world.clock));
    crowd->shown_at = time;
}

throng_result thr_crowd_ask(throng_client *client, double time) {
    thr_crowd *crowd = &client->world.crowd;
    if (!(fabs(time) < 1e12))
        return THR_FAIL(client, THRONG_ERROR_ARGUMENT, "the time is %g; use seconds, as throng_time() gives", time);
    if (!client->world.description) return THRONG_OK;
    if (!crowd->is_in_use) thr_catch_up_all(client);
    for (uint32_t i = crowd->tracks.count; i < crowd->ids.count; i++) {
        if (add_track(client, thr_find(client, crowd->ids.items[i]))) continue;
        free_tracks(client);
        return thr_fail_memory(client);
    }
    if (!crowd->is_in_use) {
        crowd->is_in_use = true;
        crowd->shown_at = time;
        crowd->pacing.lateness = thr_clock_lateness(&client->world.clock);
    }
    thr_crowd_advance(client, time);
    return THRONG_OK;
}

double thr_path_time(const throng_client *client, const thr_actor *actor, double time) {
    return path_time(&client->world.crowd, client->world.crowd.tracks.items[actor->crowd_index], time);
}

thr_pose thr_track_pose(const throng_client *client, const thr_actor *actor, double time) {
    const thr_crowd *crowd = &client->world.crowd;
    thr_line line;
    thr_track_line(crowd->tracks.items[actor->crowd_index], &crowd->scales, thr_path_time(client, actor, time), &line);
    return line.pose;
}

double thr_view_time(const throng_client *client) {
    const thr_world *world = &client->world;
    return world->crowd.is_in_use ? world->clock.time - thr_lag_of(&world->crowd.pacing, THRONG_FOREGROUND) : world->clock.newest;
}

uint32_t throng_crowd_count(const throng_client *client) {
    return client->world.crowd.ids.count;
}

const throng_id *throng_crowd_actors(const throng_client *client) {
    return client->world.crowd.ids.items;
}

const int32_t *throng_crowd_types(const throng_client *client) {
    return client->world.crowd.types.items;
}

throng_result throng_crowd_fill(throng_client *client, double time, const throng_point *origin, float *poses, uint32_t capacity) {
    thr_crowd *crowd = &client->world.crowd;
    throng_point from = origin ? *origin : (throng_point){0, 0, 0};
    if (!(fabs(from.x) + fabs(from.y) + fabs(from.z) < 1e30))
        return THR_FAIL(client, THRONG_ERROR_ARGUMENT, "the origin is %g, %g, %g; use finite numbers", from.x, from.y, from.z);
    if (capacity < crowd->ids.count) {
        return THR_FAIL(client, THRONG_ERROR_ARGUMENT, "poses has room for %" PRIu32 " actors, and the crowd has %" PRIu32,
                        capacity, crowd->ids.count);
    }
    if (!poses && crowd->ids.count > 0) return thr_fail_null(client, "poses");
    throng_result result = thr_crowd_ask(client, time);
    if (result != THRONG_OK || !poses || !crowd->is_in_use) return result;
    thr_lines_fill(&crowd->lines, crowd->tracks.items, crowd->ids.count, &crowd->scales, time, &from, poses);

    const thr_actor_list *special = &client->world.riding.special;
    const thr_pose offset = {{from.x, from.y, from.z}};
    for (uint32_t i = special->count; i-- > 0;) {
        thr_actor *actor = special->items[i];
        thr_pose pose = thr_shown_pose(client, actor, time);
        for (int axis = 0; axis < THR_AXES; axis++)
            poses[(size_t)actor->crowd_index * THR_AXES + (size_t)axis] = (float)(pose.at[axis] - offset.at[axis]);
        thr_classify(client, actor);
    }
    return THRONG_OK;
}
