#include "client.h"

#include "base/maths.h"

#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "Throng uses infinities, and checks for NaN; build it without -ffast-math"
#endif

enum { INTRODUCTION = 13, MAX_VERSION_BYTES = 128 };

/** A longer gap between updates counts only this much toward a transfer's time-out. */
static const double MAX_ELAPSED = 1;

int32_t throng_abi(void) {
    return THRONG_ABI;
}

const char *throng_error(const throng_client *client) {
    return client->error.chars;
}

void *throng_scratch(throng_client *client, size_t count, size_t size) {
    return thr_arena_alloc(&client->scratch, count, size);
}

void thr_emit(throng_client *client, throng_event event) {
    thr_mark mark = thr_arena_mark(&client->scratch);
    if (client->on_event) client->on_event(client, &event, client->user);
    thr_arena_rewind(&client->scratch, mark);
}

static bool write_introduction(throng_client *client, const throng_config *config, thr_text *why) {
    thr_bytes version = thr_bytes_of_text(config->version);
    if (version.size > MAX_VERSION_BYTES || thr_utf8_prefix(config->version, version.size) != version.size) {
        return thr_say(why, "config.version must be UTF-8 of at most %d bytes", MAX_VERSION_BYTES);
    }
    if (!config->version && config->types_size == 0) return true;
    thr_writer *writer = thr_begin_message(client);
    thr_put(writer, INTRODUCTION, 8);
    thr_put_blob(writer, version);
    thr_put_varint(writer, 0); /* Only a client without types of its own names paths. */
    thr_put_bytes(writer, client->game.introduced);
    client->host.introduction = (thr_bytes){
        (const uint8_t *)thr_arena_text(&client->game.arena, writer->bytes.items, writer->bytes.count), writer->bytes.count};
    return true;
}

static bool is_whole(const throng_crypto *c) {
    return c->random && c->sha256 && c->hmac_sha256 && c->create_key && c->destroy_key && c->seal && c->open;
}

static bool start(throng_client *client, const throng_config *config, double now, thr_text *why) {
    const throng_crypto *crypto = config->crypto ? config->crypto : throng_default_crypto();
    thr_memory *memory = &client->memory;
    client->scratch.memory = client->message.memory = client->game.arena.memory = memory;
    client->cells = (thr_cells){.memory = memory, .scratch = &client->scratch, .writer.memory = memory};
    client->now = client->updated_at = now;
    thr_world_init(client);
    if (!isfinite(now)) return thr_say(why, "now is %g; use seconds on a steady clock", now);
    if (!crypto) return thr_say(why, "config.crypto is null, and the library was built with THRONG_CRYPTO=none");
    if (!is_whole(crypto)) return thr_say(why, "one of the functions of config.crypto is null");
    if (!config->transport.send) return thr_say(why, "config.transport.send is null; set it, or use throng_udp_connect()");
    if (!config->types && config->types_size > 0) return thr_say(why, "config.types is null, and config.types_size is not 0");
    client->host = (thr_host){.memory = memory, .crypto = *crypto, .transport = config->transport};
    if (!thr_game_types_init(&client->game, memory, (thr_bytes){config->types, config->types_size}, why) ||
        !write_introduction(client, config, why))
        return false;
    client->route = thr_route_create(&client->host, thr_bytes_of_text(config->token), now, why);
    return client->route != NULL;
}

throng_client *throng_create(const throng_config *config, double now, char *error, size_t error_size) {
    thr_memory memory;
    if (!config || !thr_memory_init(&memory, config)) {
        thr_report(error, error_size, config ? "config.allocator needs both of its functions, or neither" : "config is null");
        return NULL;
    }
    thr_text why;
    throng_client *client = thr_alloc(&memory, 1, sizeof *client);
    if (client) client->memory = memory;
    if (client && start(client, config, now, &why) && !client->memory.has_failed) {
        client->on_event = config->on_event;
        client->user = config->user;
        return client;
    }
    if (!client || client->memory.has_failed) thr_say(&why, "memory has run out; max_memory is %zu bytes", memory.limit);
    thr_report(error, error_size, why.chars);
    throng_destroy(client);
    return NULL;
}

/** Starts one of the functions that run events. Returns false in a callback, or once the connection has ended. */
static bool begin(throng_client *client, double now) {
    if (client->is_busy) return false;
    thr_arena_rewind(&client->scratch, (thr_mark){0});
    if (now > client->now && isfinite(now)) client->now = now;
    client->is_busy = client->route != NULL;
    return client->is_busy;
}

static void end(throng_client *client) {
    /* The last event of one pass may close the client. */
    do {
        thr_conclude(client);
    } while (client->route && thr_must_stop(client));
    client->is_busy = false;
}

/** Returns whether the bunch was used. */
static bool read_bunch(throng_client *client, thr_route *route, thr_bunch bunch, int32_t tick) {
    thr_world *world = &client->world;
    thr_reader reader = thr_reader_of(bunch.body);
    thr_outcome outcome = THR_USED;
    switch (bunch.kind) {
    case THR_SEGMENT: thr_read_batches(client, route); break;
    case THR_BULK_SEGMENT: thr_read_bulk(client, route); break;
    case THR_PAGE: outcome = thr_pages_read(&world->pages, &reader, tick); break;
    case THR_FROM_ENGINE: thr_read_unreliable(client, &reader); break;
    default: outcome = thr_blocks_read(&world->blocks[bunch.kind == THR_FOREGROUND_BLOCKS], &reader, tick);
    }
    thr_blame(client, route, &reader, "a bunch", bunch.kind);
    thr_announce(client);
    return outcome == THR_USED;
}

/** Returns whether the datagram was this route's. */
static bool receive_on(throng_client *client, thr_route *route, thr_bytes datagram) {
    thr_packet packet;
    double round_trip;
    thr_arrival arrival = thr_route_receive(route, datagram, client->now, &packet, &round_trip);
    if (arrival != THR_NEW_PACKET) return arrival == THR_NEW_LINK;
    if (route == client->route) {
        if (round_trip >= 0) thr_clock_observe_round_trip(&client->world.clock, round_trip);
        thr_observe_tick(client);
    }
    thr_bunch bunch;
    while (!client->is_closing && !client->memory.has_failed && thr_route_next(route, &packet, client->now, &bunch)) {
        if (!read_bunch(client, route, bunch, packet.header.tick)) packet.is_used = false;
    }
    thr_route_finish(route, &packet, client->now);
    return true;
}

void throng_receive(throng_client *client, const uint8_t *datagram, size_t size, double now) {
    if (!datagram || !begin(client, now)) return;
    thr_bytes bytes = {datagram, size};
    if (!thr_must_stop(client) && !receive_on(client, client->route, bytes) && client->journey)
        receive_on(client, client->journey, bytes);
    if (!thr_must_stop(client) && thr_route_is_behind_on_acks(client->route)) thr_send(client, false);
    end(client);
}

void throng_update(throng_client *client, double now) {
    if (!begin(client, now)) return;
    double elapsed = thr_min(client->now - client->updated_at, MAX_ELAPSED);
    thr_route *journey = client->journey;
    client->updated_at = client->now;
    thr_route_update(client->route, client->now);
    if (client->world.description) {
        thr_clock_update(&client->world.clock, client->now);
        thr_drives_update(client);
        thr_transfers_update(client, elapsed);
    }
    if (!thr_must_stop(client)) thr_send(client, false);
    if (journey) thr_route_update(journey, client->now);
    if (journey && thr_route_may_send(journey, false, client->now)) thr_route_send(journey, false, client->now);
    end(client);
}

void throng_flush(throng_client *client) {
    if (!thr_must_stop(client)) thr_send(client, false);
}

void throng_keep_alive(throng_client *client, double now) {
    if (client->route) thr_route_keep_alive(client->route, now);
    if (client->journey) thr_route_keep_alive(client->journey, now);
}

void throng_close(throng_client *client) {
    client->is_closing = true;
    if (begin(client, client->now)) end(client);
}

void throng_destroy(throng_client *client) {
    if (!client) return;
    client->on_event = NULL;
    throng_close(client);
    thr_game_types_free(&client->game);
    thr_cells_free(&client->cells);
    thr_arena_free(&client->scratch);
    THR_RELEASE(&client->memory, client->message.bytes);
    thr_memory memory = client->memory;
    thr_free(&memory, client);
}

throng_state throng_get_state(const throng_client *client) {
    return client->state;
}

bool throng_is_reconnecting(const throng_client *client) {
    return client->is_reconnecting;
}

bool throng_is_travelling(const throng_client *client) {
    return client->is_travelling;
}

throng_reason throng_disconnect_reason(const throng_client *client) {
    return client->disconnect.reason;
}

const char *throng_disconnect_detail(const throng_client *client) {
    return client->disconnect.detail.chars;
}

uint32_t throng_connection_id(const throng_client *client) {
    return client->world.connection_id;
}

double throng_time(const throng_client *client) {
    return client->world.clock.time;
}

uint32_t throng_tick(const throng_client *client) {
    return (uint32_t)client->world.newest_tick;
}

uint32_t throng_tick_rate(const throng_client *client) {
    return client->world.description ? client->world.description->tick_hz : 0;
}

void throng_get_stats(const throng_client *client, throng_stats *out) {
    *out = client->route ? client->route->meter.last_second : (throng_stats){0};
    if (client->route) out->round_trip_ms = 1000 * client->route->meter.round_trip;
    out->memory_bytes = client->memory.used;
    out->peak_memory_bytes = client->memory.peak;
    out->calls_invalid = client->calls_invalid;
    out->multicast_gaps = client->multicast_gaps;
    out->unacknowledged_messages = client->world.mailbox.outbox.count;
}
