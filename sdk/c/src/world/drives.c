#include "client.h"

#include "base/maths.h"

enum {
    KEPT = 256,
    /** Each message carries this many of the latest inputs. */
    CARRIED = 6,
    /** After a longer stall the server has gone on with the idle input, so the older steps are skipped. */
    MAX_STEPS_AT_ONCE = 8,
    /** Another language may round a sine differently, so angles may be this many 65,536ths of a turn apart. */
    ANGLE_TOLERANCE = 2
};

/** How fast the shown pose closes the gap that a correction leaves. A gap over MAX_BLEND_METRES is closed by a jump. */
static const double BLEND_SECONDS = 0.1;
static const double MAX_BLEND_METRES = 5;

typedef struct thr_drive {
    /* Inputs are in the game's shape. A null one is the idle input. */
    thr_cell *idle;
    thr_cell *input;
    /** The newest tick that the client had heard of when the game gave the input. */
    uint32_t given_tick;
    /** The last input's number, and the first of this period of driving. */
    uint32_t number;
    uint32_t first_number;
    /** The last input's tick, or THR_NONE while this client is not the driver. */
    int64_t tick;
    int64_t state_tick;
    bool is_stepping;
    bool is_replaying;
    /* By their numbers, modulo KEPT. The actor's prediction is the newest state. */
    thr_cell *inputs[KEPT];
    thr_overlay *states[KEPT];
    thr_overlay *spare;

    /** During the last input's tick, the shown pose covers the step that ends at the prediction. */
    thr_pose step;
    thr_pose gap;
    double gap_at;
} drive;

bool thr_is_stepping(const thr_actor *actor) {
    return actor->extras->drive && actor->extras->drive->is_stepping;
}

bool thr_is_replaying(const thr_actor *actor) {
    return actor->extras->drive && actor->extras->drive->is_replaying;
}

static bool is_driver(const thr_actor *actor) {
    return actor->has_authority || actor->is_owned;
}

static const thr_shape *game_shape_of(const throng_client *client, const thr_actor *actor) {
    return thr_shape_of(throng_type_at(client, actor->type->in_game)->drive_input);
}

void thr_drive_stop(throng_client *client, thr_actor *actor) {
    drive *d = actor->extras->drive;
    if (!d) return;
    for (int i = 0; i < KEPT; i++) {
        thr_cell_replace(&client->memory, &d->inputs[i], NULL);
        thr_overlay_free(&client->memory, actor->type, d->states[i]);
        d->states[i] = NULL;
    }
    thr_overlay_free(&client->memory, actor->type, d->spare);
    thr_own_extras(actor)->predicted = d->spare = NULL;
    d->tick = THR_NONE;
    d->first_number = d->number + 1;
    if (!is_driver(actor)) thr_cell_replace(&client->memory, &d->input, NULL);
    thr_classify(client, actor);
}

void thr_drive_free(throng_client *client, thr_actor *actor) {
    if (!actor->extras->drive) return;
    thr_drive_stop(client, actor);
    thr_cell_replace(&client->memory, &actor->extras->drive->idle, NULL);
    thr_cell_replace(&client->memory, &actor->extras->drive->input, NULL);
    thr_unlist(&client->world.driven, actor);
    thr_free(&client->memory, actor->extras->drive);
    thr_own_extras(actor)->drive = NULL;
}

/** Checks an input, and rounds it as the server will get it. */
static throng_result encode_input(throng_client *client, const thr_actor *actor, const throng_value *input, thr_cell **out) {
    const thr_shape *shape = game_shape_of(client, actor);
    if (!shape) return THR_FAIL(client, THRONG_ERROR_ARGUMENT, "%s has no drive", actor->type->name);
    if (!actor->type->drive_input)
        return THR_FAIL(client, THRONG_ERROR_NOT_ON_SERVER, "the server's version of %s has no drive", actor->type->name);
    thr_mark mark = thr_arena_mark(&client->scratch);
    throng_value converted;
    throng_result result =
        thr_to_server(client, actor->type->name, "drive", shape, actor->type->drive_input, input, NULL, &converted);
    thr_arena_rewind(&client->scratch, mark);
    if (result != THRONG_OK) return result;
    *out = thr_cell_of_value(&client->cells, shape, input);
    return *out ? THRONG_OK : thr_fail_memory(client);
}

throng_result throng_drive(throng_client *client, throng_id actor, const throng_value *idle) {
    thr_actor *found = thr_require(client, actor);
    if (!found) return THRONG_ERROR_NO_ACTOR;
    if (found->extras->drive)
        return THR_FAIL(client, THRONG_ERROR_STATE, "throng_drive() has already been called for this %s", found->type->name);
    thr_cell *cell = NULL;
    throng_result result = encode_input(client, found, idle, &cell);
    if (result != THRONG_OK) return result;
    thr_actor_list *driven = &client->world.driven;
    bool has_room = thr_add_extras(client, found) && THR_RESERVE(&client->memory, *driven, driven->count + 1);
    drive *d = has_room ? thr_alloc(&client->memory, 1, sizeof *d) : NULL;
    if (!d) {
        thr_cell_replace(&client->memory, &cell, NULL);
        return thr_fail_memory(client);
    }
    d->idle = cell;
    d->first_number = 1;
    d->tick = d->state_tick = THR_NONE;
    thr_own_extras(found)->drive = d;
    driven->items[driven->count++] = found;
    return THRONG_OK;
}

throng_result throng_steer(throng_client *client, throng_id actor, const throng_value *input) {
    thr_actor *found = thr_require(client, actor);
    if (!found) return THRONG_ERROR_NO_ACTOR;
    if (!found->extras->drive)
        return THR_FAIL(client, THRONG_ERROR_STATE, "call throng_drive() for this %s first", found->type->name);
    thr_cell *cell = NULL;
    throng_result result = encode_input(client, found, input, &cell);
    if (result != THRONG_OK) return result;
    thr_cell_replace(&client->memory, is_driver(found) ? &found->extras->drive->input : &cell, is_driver(found) ? cell : NULL);
    found->extras->drive->given_tick = throng_tick(client);
    return THRONG_OK;
}

static bool input_of(throng_client *client, const thr_actor *actor, const thr_cell *input, throng_value *out) {
    return thr_cell_value(input ? input : actor->extras->drive->idle, game_shape_of(client, actor), &client->scratch, out);
}

static bool write_input(throng_client *client, const thr_actor *actor, const thr_cell *input) {
    throng_value value;
    bool fits = input_of(client, actor, input, &value) &&
                thr_convert(game_shape_of(client, actor), actor->type->drive_input, &value, NULL, &client->scratch, &value);
    if (fits) thr_write_value(&client->message, actor->type->drive_input, &value);
    return fits;
}

static void send_inputs(throng_client *client, const thr_actor *actor) {
    const drive *d = actor->extras->drive;
    thr_writer *writer = thr_begin_message(client);
    thr_put(writer, THR_DRIVE_INPUT, 8);
    thr_put_actor(writer, actor->id);
    thr_put_varint(writer, d->input ? d->given_tick : throng_tick(client));
    thr_put_varint(writer, d->number);
    /* A new build of the server may be unable to hold an input that the old one could. */
    for (uint32_t back = 0; back < CARRIED; back++) {
        if (!write_input(client, actor, d->inputs[(d->number - back) % KEPT]) && !write_input(client, actor, NULL)) return;
    }
    thr_send_unreliably(client);
}

/** Changes whenever an actor teleports or changes its parent, which is when its local poses cannot be interpolated. */
static uint64_t continuity_of(const thr_actor *actor) {
    return (uint64_t)thr_parent_key(actor) << 32 | thr_seen_field(actor, actor->type->teleports);
}

/** Runs the game's step for one input. It does nothing until the server has sent a state to start from. */
static void run_step(throng_client *client, thr_actor *actor, uint32_t number) {
    drive *d = actor->extras->drive;
    const thr_type *type = actor->type;
    const thr_overlay *before = actor->extras->predicted;
    thr_overlay **after = &d->states[number % KEPT];
    if (before && !*after) *after = thr_overlay_create(&client->memory, type);
    if (!before || !*after) return;
    for (uint32_t i = 0; i < type->property_count; i++) {
        (*after)->has[i] = before->has[i];
        thr_values_copy(&client->memory, &type->properties[i], before->values, (*after)->values);
    }
    memmove((*after)->position, before->position, sizeof before->position);
    thr_own_extras(actor)->predicted = *after;

    uint64_t continuity = continuity_of(actor);
    thr_pose start = thr_overlay_pose(type, before);
    throng_value input;
    throng_event event = thr_event_of(THRONG_EVENT_STEP, actor, THR_NONE);
    event.code = d->is_replaying;
    event.seconds = 1.0 / client->world.description->tick_hz;
    event.value = &input;
    d->is_stepping = true;
    if (input_of(client, actor, d->inputs[number % KEPT], &input)) thr_emit(client, event);
    d->is_stepping = false;
    thr_pose end = thr_overlay_pose(type, *after);
    d->step = thr_pose_gap(&end, &start);
    if (continuity_of(actor) != continuity) d->step = d->gap = (thr_pose){{0}};
}

/** The server ticks on while the clock waits for it, and needs inputs then too. */
static double steady_time(const throng_client *client, double time) {
    return time + client->world.clock.held_seconds;
}

void thr_drives_update(throng_client *client) {
    for (uint32_t i = 0; i < client->world.driven.count; i++) {
        thr_actor *actor = client->world.driven.items[i];
        drive *d = actor->extras->drive;
        int64_t tick = (int64_t)(steady_time(client, throng_time(client)) * client->world.description->tick_hz);
        if (!is_driver(actor) || !actor->type->drive_input || tick <= d->tick) continue;
        int64_t due = d->tick == THR_NONE ? 1 : tick - d->tick < MAX_STEPS_AT_ONCE ? tick - d->tick : MAX_STEPS_AT_ONCE;
        for (d->tick = tick; due > 0 && !thr_must_stop(client); due--) {
            d->number++;
            thr_cell_replace(&client->memory, &d->inputs[d->number % KEPT], thr_cell_share(d->input));
            send_inputs(client, actor);
            run_step(client, actor, d->number);
        }
    }
}

thr_pose thr_drive_pose(const throng_client *client, const thr_actor *actor, double time) {
    const drive *d = actor->extras->drive;
    double steady = steady_time(client, time);
    thr_pose pose = thr_overlay_pose(actor->type, actor->extras->predicted);
    thr_pose_add(&pose, &d->step, thr_max(0, thr_min(1, steady * client->world.description->tick_hz - (double)d->tick)) - 1);
    thr_pose_add(&pose, &d->gap, exp(thr_min(0, d->gap_at - steady) / BLEND_SECONDS));
    return pose;
}

static bool read_state(throng_client *client, thr_reader *reader, const thr_actor *actor, thr_overlay *state) {
    const thr_type *type = actor->type;
    for (int axis = 0; axis < 3; axis++) {
        state->position[axis] = thr_double(reader);
        if (!(fabs(state->position[axis]) < 1e15)) return thr_reject(reader, "a drive's position is impossible");
    }
    for (uint32_t i = 0; i < type->property_count; i++) {
        const thr_property *property = &type->properties[i];
        bool is_sent = thr_bit(reader);
        state->has[i] = is_sent || property == type->movement || property == type->parent || property == type->teleports;
        if (is_sent) {
            thr_values_read(&client->cells, reader, type, property, state->values);
        } else if (state->has[i]) {
            thr_values_copy(&client->memory, property, actor->values, state->values);
        }
    }
    return !reader->error;
}

static bool agree(const throng_client *client, const thr_type *type, const thr_overlay *a, const thr_overlay *b) {
    for (uint32_t axis = 0; axis < type->movement_fields; axis++) {
        int32_t turn = thr_extend(a->values.row[axis] - b->values.row[axis], 16);
        bool is_far = axis < THR_YAW
                          ? fabs(a->position[axis] - b->position[axis]) * client->world.description->units_per_metre > 0.5
                          : turn < -ANGLE_TOLERANCE || turn > ANGLE_TOLERANCE;
        if (is_far) return false;
    }
    for (uint32_t i = 0; i < type->property_count; i++) {
        const thr_property *property = &type->properties[i];
        if (a->has[i] && property != type->movement && !thr_values_equal(property, a->values, b->values)) return false;
    }
    return true;
}

/** Starts from the state in the spare, which follows the input with this number. */
static void correct(throng_client *client, thr_actor *actor, uint32_t applied) {
    drive *d = actor->extras->drive;
    double now = throng_time(client);
    bool was_predicting = actor->extras->predicted != NULL;
    uint64_t continuity = continuity_of(actor);
    thr_pose shown = was_predicting                  ? thr_drive_pose(client, actor, now)
                     : client->world.crowd.is_in_use ? thr_track_pose(client, actor, now)
                                                     : thr_local_pose(client, actor);
    thr_touch(client, actor);
    thr_hold_pose(client, actor);
    thr_own_extras(actor)->predicted = d->spare;
    d->spare = d->states[applied % KEPT];
    d->states[applied % KEPT] = actor->extras->predicted;
    thr_classify(client, actor);

    d->step = d->gap = (thr_pose){{0}};
    d->is_replaying = true;
    for (uint32_t number = applied; number != d->number && !thr_must_stop(client);) run_step(client, actor, ++number);
    d->is_replaying = false;
    thr_pose corrected = thr_drive_pose(client, actor, now);
    thr_pose gap = thr_pose_gap(&shown, &corrected);
    if (continuity_of(actor) == continuity && hypot(hypot(gap.at[THR_X], gap.at[THR_Y]), gap.at[THR_Z]) <= MAX_BLEND_METRES)
        d->gap = gap;
    d->gap_at = steady_time(client, now);
    thr_announce(client);
    if (was_predicting && !thr_must_stop(client)) thr_emit(client, thr_event_of(THRONG_EVENT_CORRECTION, actor, THR_NONE));
}

void thr_read_drive_state(throng_client *client, thr_reader *reader) {
    thr_actor *actor = thr_find(client, thr_actor_id(reader));
    uint32_t tick = thr_varint(reader);
    uint32_t applied = thr_varint(reader);
    drive *d = actor && actor->type->drive_input ? actor->extras->drive : NULL;
    if (!d || tick <= d->state_tick || applied < d->first_number || applied > d->number || d->number - applied >= KEPT) return;
    d->state_tick = tick;
    if (!d->spare) d->spare = thr_overlay_create(&client->memory, actor->type);
    if (!d->spare || !read_state(client, reader, actor, d->spare)) return;
    const thr_overlay *predicted = d->states[applied % KEPT];
    if (!predicted || !agree(client, actor->type, d->spare, predicted)) correct(client, actor, applied);
}

void thr_read_drive_period(throng_client *client, thr_reader *reader) {
    thr_actor *actor = thr_find(client, thr_actor_id(reader));
    uint32_t since_tick = thr_varint(reader);
    /* The client may never have seen that it stopped being the driver, and an input from before then must not carry over. */
    if (actor && actor->extras->drive && actor->extras->drive->given_tick < since_tick)
        thr_cell_replace(&client->memory, &actor->extras->drive->input, NULL);
}
