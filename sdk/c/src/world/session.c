#include "client.h"

enum { MAX_REPORTED_BYTES = 300 };

void thr_world_init(throng_client *client) {
    client->world = (thr_world){.observed_tick = THR_NO_TICK, .changes.arena.memory = &client->memory};
    thr_clock_init(&client->world.clock);
}

static void emit_code(throng_client *client, throng_event_kind kind, int32_t code, const char *text) {
    throng_event event = thr_event_of(kind, NULL, THR_NONE);
    event.code = code;
    event.text = text;
    thr_emit(client, event);
}

static void enter(throng_client *client, throng_state state) {
    if (client->state == state) return;
    client->state = state;
    emit_code(client, THRONG_EVENT_STATE, (int32_t)state, state == THRONG_DISCONNECTED ? client->disconnect.detail.chars : NULL);
}

static void set_reconnecting(throng_client *client, bool is_reconnecting) {
    if (client->is_reconnecting == is_reconnecting) return;
    client->is_reconnecting = is_reconnecting;
    emit_code(client, THRONG_EVENT_RECONNECTING, is_reconnecting, NULL);
}

void thr_send(throng_client *client, bool is_leaving) {
    thr_route *route = client->route;
    if (!route || client->memory.has_failed || !thr_route_may_send(route, is_leaving, client->now)) return;
    thr_sender *sender = &route->link->sender;
    /* A gateway takes nothing for the engine from a client that it has yet to welcome. */
    if (route->link->is_welcomed) {
        thr_focus_send(client);
        thr_writes_send(client, sender, is_leaving);
        thr_transfers_send(client, sender);
        thr_mailbox_send(client, sender);
    }
    /* If memory has run out, a stream may hold part of a message. */
    if (!client->memory.has_failed)
        thr_route_send(route, thr_schedule_is_choosing(&client->world.writes.schedule, client->now), client->now);
}

static void free_state(throng_client *client) {
    thr_world *world = &client->world;
    thr_catch_up_all(client);
    thr_pages_free(&world->pages);
    thr_blocks_free(&world->blocks[0]);
    thr_blocks_free(&world->blocks[1]);
}

/** A client that leaves by choice has just sent its last calls, and they may well arrive, so it does not report them as refused.
 */
static void leave_world(throng_client *client, const thr_ending *ending, bool fails_unacknowledged) {
    thr_world *world = &client->world;
    thr_memory *memory = &client->memory;
    if (ending->reason == THRONG_REASON_CLOSED) thr_send(client, true);
    thr_route_destroy(client->route, ending->reason, ending->detail.chars);
    client->route = NULL;
    free_state(client);
    /* That has made room for the game to read its actors as they end play. */
    memory->has_failed = false;

    thr_announce(client);
    thr_transfers_close(client);
    thr_fail_calls(client, fails_unacknowledged);
    thr_destroy_all(client, NULL);

    thr_actors_free(client);
    thr_changes_free(client);
    thr_crowd_free(client);
    thr_mailbox_free(client);
    thr_drop_early_calls(client);
    THR_RELEASE(memory, world->batch.closed);
    THR_RELEASE(memory, world->riding.special);
    THR_RELEASE(memory, world->writes.actors);
    THR_RELEASE(memory, world->driven);
    thr_game_types_unbind(&client->game);
    thr_description_free(world->description);
    thr_world_init(client);
}

static void take_journey(throng_client *client) {
    client->route = client->journey;
    client->journey = NULL;
    set_reconnecting(client, false);
}

static void drop_journey(throng_client *client) {
    thr_route_destroy(client->journey, THRONG_REASON_CLOSED, "");
    client->journey = NULL;
    client->is_travelling = false;
}

static void refuse_travel(throng_client *client, thr_ending refusal) {
    const char *detail = refusal.detail.chars;
    size_t length = strlen(detail);
    drop_journey(client);
    thr_writer *writer = thr_begin_message(client);
    thr_put(writer, refusal.reason, 8);
    thr_put_blob(writer, (thr_bytes){(const uint8_t *)detail,
                                     thr_utf8_prefix(detail, length < MAX_REPORTED_BYTES ? length : MAX_REPORTED_BYTES)});
    thr_post(client, THR_TRAVEL_REFUSED, NULL);
    emit_code(client, THRONG_EVENT_TRAVEL_REFUSED, (int32_t)refusal.reason, detail);
}

void thr_read_travel(throng_client *client, thr_reader *reader) {
    thr_bytes token = thr_take_blob(reader);
    thr_announce(client);
    if (reader->error || thr_must_stop(client)) return;
    thr_ending refusal = {.reason = THRONG_REASON_BAD_TOKEN};
    drop_journey(client);
    client->journey = thr_route_create(&client->host, token, client->now, &refusal.detail);
    client->is_travelling = true;
    emit_code(client, THRONG_EVENT_TRAVEL, 0, NULL);
    if (!client->journey) refuse_travel(client, refusal);
}

void thr_conclude(throng_client *client) {
    if (client->journey && client->journey->ending.is_set) refuse_travel(client, client->journey->ending);
    while (client->route && thr_must_stop(client)) {
        thr_ending ending = {0};
        if (client->memory.has_failed)
            thr_end(&ending, THRONG_REASON_OVERFLOW, "memory has run out; max_memory is %zu bytes", client->memory.limit);
        if (client->is_closing) thr_end(&ending, THRONG_REASON_CLOSED, "%s", "");
        if (ending.is_set) drop_journey(client);
        if (!ending.is_set) ending = client->route->ending;
        client->disconnect = ending;
        double time = throng_time(client);
        leave_world(client, &ending, ending.reason != THRONG_REASON_CLOSED);
        /* A client whose connection ends while it travels goes on trying the other world. */
        if (client->journey) {
            take_journey(client);
            enter(client, THRONG_CONNECTING);
            continue;
        }
        if (client->is_travelling) refuse_travel(client, ending);
        client->is_reconnecting = false;
        client->world.clock.time = time;
        enter(client, THRONG_DISCONNECTED);
    }
    const thr_route *route = client->route;
    if (route && client->state == THRONG_PLAYING) set_reconnecting(client, route->dialer.is_dialling || !route->link->has_roster);
}

void thr_observe_tick(throng_client *client) {
    thr_world *world = &client->world;
    int32_t tick = client->route->link->receiver.newest_tick;
    if (tick > world->newest_tick) world->newest_tick = tick;
    if (!world->description || tick <= world->observed_tick) return;
    world->observed_tick = tick;
    thr_clock_observe_tick(&world->clock, (double)tick / world->description->tick_hz, client->now,
                           thr_route_was_frozen(client->route, client->now));
}

void thr_resync(throng_client *client) {
    thr_clock_note_break(&client->world.clock);
    thr_mailbox_resync(&client->world.mailbox);
    thr_writes_resync(client);
    thr_transfers_resync(client);
}

/** Pages, channels and codebooks start afresh with each gateway. Actors carry over, until the new gateway confirms or denies
 * them. */
static void start_state(throng_client *client) {
    thr_world *world = &client->world;
    thr_row_sink sink = {thr_show_row, thr_expect_rows, client};
    free_state(client);
    thr_pages_init(&world->pages, &client->memory, world->description, sink);
    thr_blocks_init(&world->blocks[0], &client->memory, world->description, THRONG_MIDGROUND, sink);
    thr_blocks_init(&world->blocks[1], &client->memory, world->description, THRONG_FOREGROUND, sink);
    thr_drop_early_calls(client);
    world->batch.is_unsettled = world->actors.all.count > 0;
    for (uint32_t i = 0; i < world->actors.all.count; i++) {
        thr_actor *actor = world->actors.all.items[i];
        if (thr_slot(actor->id) >= THR_SHARED_SLOTS) continue;
        actor->is_unseen = true;
        actor->is_doubted = actor->is_owned;
        actor->channels[THRONG_MIDGROUND] = actor->channels[THRONG_FOREGROUND] = THR_NONE;
    }
}

static bool has_old_type(const throng_client *client, const thr_actor *actor) {
    return thr_game_type_at(&client->game, actor->type->in_game)->server != actor->type;
}

static void welcome(throng_client *client) {
    thr_route_welcome(client->route, 1.0 / client->world.description->tick_hz);
    start_state(client);
    thr_resync(client);
    thr_observe_tick(client);
}

/** Takes over the description. */
static void adopt_types(throng_client *client, thr_description *description, thr_reader *reader) {
    thr_world *world = &client->world;
    thr_description *old = world->description;
    if (!thr_game_types_bind(&client->game, description)) {
        thr_description_free(description);
        thr_reject(reader, "a name is repeated");
        return;
    }
    thr_catch_up_all(client);
    world->description = description;
    if (!old) {
        thr_crowd_init(&world->crowd, description);
        thr_schedule_init(&world->writes.schedule, 1.0 / description->tick_hz);
    }
    for (uint32_t i = 0; i < world->actors.all.count; i++) thr_retype(client, world->actors.all.items[i]);
    for (uint32_t i = 0; i < world->actors.all.count; i++) thr_classify(client, world->actors.all.items[i]);
    welcome(client);
    /* The game's callbacks run only now, when all that they could read, write or call is in the new types. */
    client->is_travelling = client->journey != NULL;
    if (!thr_must_stop(client)) emit_code(client, THRONG_EVENT_TYPES, 0, NULL);
    thr_destroy_all(client, has_old_type);
    thr_announce(client);
    thr_description_free(old);
    if (!old && !thr_must_stop(client)) enter(client, THRONG_JOINING);
}

void thr_read_welcome(throng_client *client, thr_route *route, thr_reader *reader) {
    thr_description *description = thr_read_description(reader, &client->memory);
    const thr_description *old = route == client->route ? client->world.description : NULL;
    thr_text why;
    if (!description) return;
    if (old && thr_same_bytes(old->encoded, description->encoded)) {
        welcome(client);
    } else if (old && !thr_same_bytes(old->settings, description->settings)) {
        thr_reject(reader, "the new gateway describes another world");
    } else if (!thr_game_types_accept(&client->game, description, &why)) {
        thr_end(&route->ending, THRONG_REASON_INCOMPATIBLE, "%s", why.chars);
    } else {
        if (route == client->journey) {
            leave_world(client, &(thr_ending){.reason = THRONG_REASON_CLOSED}, true);
            take_journey(client);
        }
        adopt_types(client, description, reader);
        return;
    }
    thr_description_free(description);
}

static bool is_unseen(const throng_client *client, const thr_actor *actor) {
    (void)client;
    return actor->is_unseen;
}

void thr_read_joined(throng_client *client, thr_reader *reader) {
    thr_world *world = &client->world;
    uint32_t connection = thr_varint(reader);
    if (world->connection_id != 0 && connection != world->connection_id)
        thr_reject(reader, "the new gateway names another connection");
    if (reader->error) return;
    thr_destroy_all(client, is_unseen);
    thr_announce(client);
    world->connection_id = connection;
    client->route->link->has_roster = true;
    if (!thr_must_stop(client)) enter(client, THRONG_PLAYING);
}
