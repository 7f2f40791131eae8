/*
 * A client's whole state.
 *
 *   udp/     a socket and a clock, around the public functions
 *   client.c the public functions that take datagrams and the time
 *   link/    datagrams, packets and streams; it knows nothing of actors
 *   state/   pages and blocks, which give rows to world/
 *   world/   actors and their events, and all that the game sends
 *   crowd/   the clock, and smoothing
 *   wire/    bits, shapes, values and types
 *
 * Nothing ends a connection on the spot. A fault is noted, the work in hand stops, and the connection ends once no
 * callback is running.
 */
#ifndef THRONG_CLIENT_H
#define THRONG_CLIENT_H

#include "crowd/clock.h"
#include "crowd/crowd.h"
#include "link/route.h"
#include "state/blocks.h"
#include "state/pages.h"
#include "wire/game_types.h"
#include "world/batches.h"
#include "world/calls.h"
#include "world/changes.h"
#include "world/drives.h"
#include "world/focus.h"
#include "world/payloads.h"
#include "world/poses.h"
#include "world/properties.h"
#include "world/session.h"
#include "world/transfers.h"
#include "world/writes.h"

/** All that starts afresh when a client travels. */
typedef struct thr_world {
    /** Null until the first welcome. */
    thr_description *description;
    uint32_t connection_id;
    int32_t newest_tick;
    int32_t observed_tick;
    thr_clock clock;
    thr_pages pages;
    /** The midground, and then the foreground. */
    thr_blocks blocks[2];
    thr_batch batch;
    thr_actors actors;
    thr_changes changes;
    thr_crowd crowd;
    thr_riding riding;
    thr_mailbox mailbox;
    thr_early_calls early_calls;
    thr_writes writes;
    /** The actors that the game has given a drive. */
    thr_actor_list driven;
    thr_focus focus;
    thr_transfers transfers;
} thr_world;

struct throng_client {
    thr_memory memory;
    thr_host host;
    throng_event_fn *on_event;
    void *user;
    thr_game_types game;

    thr_arena scratch;
    thr_cells cells;
    /** Holds one message at a time, and none across a callback. */
    thr_writer message;
    thr_text error;

    /** Null once the connection has ended. */
    thr_route *route;
    /** The route to another world, until that welcomes the client or the present connection ends. */
    thr_route *journey;
    thr_world world;

    throng_state state;
    bool is_reconnecting;
    bool is_travelling;
    bool is_closing;
    /** Whether one of the functions that run events is running. */
    bool is_busy;
    thr_ending disconnect;
    double now;
    double updated_at;
    uint32_t last_ticket;
    uint64_t calls_invalid;
    uint64_t multicast_gaps;
};

/** Whether the connection is about to end, or has ended. */
static inline bool thr_must_stop(const throng_client *client) {
    return client->is_closing || client->memory.has_failed || !client->route || client->route->ending.is_set;
}

static inline uint32_t thr_next_ticket(throng_client *client) {
    client->last_ticket = client->last_ticket % UINT32_MAX + 1;
    return client->last_ticket;
}

/** The actor may be null. */
static inline throng_event thr_event_of(throng_event_kind kind, const thr_actor *actor, int32_t member) {
    return (throng_event){.kind = kind,
                          .type = actor ? actor->type->in_game : THR_NONE,
                          .member = member,
                          .actor = actor ? actor->id : THRONG_NO_ACTOR};
}

void thr_emit(throng_client *client, throng_event event);

/* Each of these sets the client's error, and gives a result. */
#define THR_FAIL(client, result, ...) (thr_say(&(client)->error, __VA_ARGS__), result)

static inline throng_result thr_fail_null(throng_client *client, const char *parameter) {
    return THR_FAIL(client, THRONG_ERROR_ARGUMENT, "%s is null", parameter);
}

static inline throng_result thr_fail_memory(throng_client *client) {
    return THR_FAIL(client, THRONG_ERROR_LIMIT, "memory has run out, so the connection will end");
}

#endif
