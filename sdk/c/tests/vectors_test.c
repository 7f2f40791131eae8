/* Replays docs/vectors, as the Java and web clients do. */
#include "rig/stage.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <stdlib.h>

#define EACH(item, list) for (const cJSON *(item) = (list)->child; (item); (item) = (item)->next)

static cJSON *load(const char *name) {
    static char text[1 << 20];
    (void)snprintf(text, sizeof text, "%s/%s.json", VECTORS, name);
    FILE *file = fopen(text, "rb");
    CHECK(file);
    cJSON *json = cJSON_ParseWithLength(text, fread(text, 1, sizeof text, file));
    CHECK(fclose(file) == 0 && json);
    return json;
}

static const cJSON *at(const cJSON *json, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(json, key);
}

static const char *text_at(const cJSON *json, const char *key) {
    return at(json, key)->valuestring;
}

static const char *message_at(const cJSON *file, int index) {
    return text_at(cJSON_GetArrayItem(at(file, "messages"), index), "bytes");
}

/** Takes over the first. */
static void check_same(cJSON *actual, const cJSON *expected) {
    if (!cJSON_Compare(actual, expected, true)) CHECK_TEXT(cJSON_PrintUnformatted(actual), cJSON_PrintUnformatted(expected));
    cJSON_Delete(actual);
}

static cJSON *hex_of(rig *r, thr_bytes bytes) {
    thr_writer text = {.memory = &r->memory};
    rig_print_hex(&text, bytes);
    cJSON *json = cJSON_CreateString(rig_take(&text));
    THR_RELEASE(&r->memory, text.bytes);
    return json;
}

/** The vectors pin an actor's encoded values, so this looks behind the API. */
static cJSON *describe(rig *r, const thr_actor *actor) {
    const thr_type *type = actor->type;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "slot", thr_slot(actor->id));
    cJSON_AddNumberToObject(json, "generation", thr_generation(actor->id));
    cJSON_AddStringToObject(json, "type", type->name);
    cJSON_AddNumberToObject(json, "level", actor->level);
    cJSON_AddBoolToObject(json, "owned", actor->is_owned);
    cJSON *lanes = cJSON_AddArrayToObject(json, "lanes");
    thr_catch_up(r->client, actor);
    for (uint32_t i = 0; i < type->field_counts[THRONG_FOREGROUND]; i++)
        cJSON_AddItemToArray(lanes, cJSON_CreateNumber((int32_t)actor->values.row[i]));
    cJSON *blobs = cJSON_AddArrayToObject(json, "blobs");
    for (uint32_t i = 0; i < type->blob_count; i++)
        cJSON_AddItemToArray(blobs, hex_of(r, thr_cell_bytes(actor->values.cells[i])));
    cJSON *arrays = cJSON_AddArrayToObject(json, "arrays");
    for (uint32_t i = type->blob_count; i < type->cell_count; i++) {
        cJSON *elements = cJSON_CreateArray();
        const thr_cell *cell = actor->values.cells[i];
        for (uint32_t e = 0; e < thr_cell_count(cell); e++) cJSON_AddItemToArray(elements, hex_of(r, thr_cell_element(cell, e)));
        cJSON_AddItemToArray(arrays, elements);
    }
    return json;
}

/** A value as features.json holds it. */
static cJSON *plain(const rig *r, const throng_shape *shape, const throng_value *value) {
    char text[40];
    const throng_uuid *uuid = &value->as.uuid;
    cJSON *json = NULL;
    switch (value->kind) {
    case THRONG_INT: return cJSON_CreateNumber((double)value->as.integer);
    case THRONG_ENUM: return cJSON_CreateString(shape->names[value->as.integer]);
    case THRONG_STRING: return cJSON_CreateString(value->as.text);
    case THRONG_OPTIONAL: return value->count == 0 ? cJSON_CreateNull() : plain(r, shape->parts[0], value->as.items);
    case THRONG_LONG: (void)snprintf(text, sizeof text, "%" PRId64, value->as.integer); return cJSON_CreateString(text);
    case THRONG_UUID:
        (void)snprintf(text, sizeof text, "%08" PRIx64 "-%04" PRIx64 "-%04" PRIx64 "-%04" PRIx64 "-%012" PRIx64, uuid->high >> 32,
                       uuid->high >> 16 & 0xffff, uuid->high & 0xffff, uuid->low >> 48, uuid->low << 16 >> 16);
        return cJSON_CreateString(text);
    case THRONG_ACTOR:
        if (!throng_exists(r->client, value->as.actor)) return cJSON_CreateNull();
        json = cJSON_CreateObject();
        cJSON_AddNumberToObject(json, "slot", thr_slot(value->as.actor));
        return json;
    case THRONG_RECORD:
        json = strcmp(shape->names[0], "key") == 0 ? cJSON_CreateArray() : cJSON_CreateObject();
        for (uint32_t i = 0; i < value->count; i++)
            cJSON_AddItemToObject(json, shape->names[i], plain(r, shape->parts[i], &value->as.items[i]));
        return json;
    default:
        CHECK(value->kind == THRONG_ARRAY || value->kind == THRONG_MAP);
        json = cJSON_CreateArray();
        for (uint32_t i = 0; i < value->count; i++) cJSON_AddItemToArray(json, plain(r, shape->parts[0], &value->as.items[i]));
        return json;
    }
}

static void check_checkpoint(rig *r, const cJSON *checkpoint) {
    CHECK_TEXT(throng_disconnect_detail(r->client), "");
    CHECK_EQUAL(throng_actor_count(r->client), cJSON_GetArraySize(at(checkpoint, "actors")));
    EACH(expected, at(checkpoint, "actors")) {
        const thr_actor *actor = thr_actor_in(r->client, (uint32_t)at(expected, "slot")->valueint);
        CHECK(actor);
        check_same(describe(r, actor), expected);
    }
    if (!at(checkpoint, "visitor")) return;
    throng_id me = throng_own_actor(r->client, -1);
    int32_t type = throng_type_of(r->client, me);
    EACH(expected, at(checkpoint, "visitor")) {
        int32_t property = throng_find_property(r->client, type, expected->string);
        throng_value value;
        CHECK_OK(r, throng_get(r->client, me, property, &value));
        check_same(plain(r, throng_type_at(r->client, type)->properties[property].shape, &value), expected);
    }
}

typedef struct replay {
    cJSON *calls;
    /** Each answer and refusal, as its event's ticket, member, code and value. */
    cJSON *outcomes;
    int travels;
} replay;

static void collect(rig *r, const throng_event *event) {
    replay *seen = r->user;
    seen->travels += event->kind == THRONG_EVENT_TRAVEL;
    if (event->kind < THRONG_EVENT_CALL || event->kind > THRONG_EVENT_REFUSAL) return;
    const throng_rpc *rpc = &throng_type_at(r->client, event->type)->rpcs[event->member];
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "rpc", rpc->name);
    cJSON_AddItemToArray(event->kind == THRONG_EVENT_CALL ? seen->calls : seen->outcomes, json);
    if (event->kind == THRONG_EVENT_CALL) {
        /* The vectors hold an argument in the server's shape. */
        const thr_shape *shape = thr_game_type_at(&r->client->game, event->type)->rpcs[event->member].server->argument;
        throng_value sent;
        CHECK(thr_convert(thr_shape_of(rpc->argument), shape, event->value, NULL, &r->client->scratch, &sent));
        thr_writer writer = {.memory = &r->memory};
        thr_write_value(&writer, shape, &sent);
        cJSON_AddNumberToObject(json, "slot", thr_slot(event->actor));
        cJSON_AddItemToObject(json, "argument", hex_of(r, thr_written(&writer)));
        THR_RELEASE(&r->memory, writer.bytes);
        return;
    }
    cJSON_AddNumberToObject(json, "ticket", event->ticket);
    cJSON_AddItemToObject(json, event->kind == THRONG_EVENT_ANSWER ? "answer" : "refusal",
                          event->kind == THRONG_EVENT_ANSWER ? plain(r, rpc->answer, event->value)
                                                             : cJSON_CreateNumber(event->code));
}

/** Gives a client a file's packets, and checks its actors and its calls. between runs ahead of each packet. Returns the outcomes.
 */
static cJSON *play(rig *r, const cJSON *file, void (*between)(rig *, const cJSON *, int)) {
    replay seen = {cJSON_CreateArray(), cJSON_CreateArray(), 0};
    const cJSON *checkpoint = at(file, "checkpoints")->child;
    int given = 0;
    rig_connect(r, (thr_bytes){0});
    r->is_quiet = true;
    r->on_event = collect;
    r->user = &seen;
    EACH(packet, at(file, "packets")) {
        if (between) between(r, file, given);
        rig_packet(r, rig_hex(r, packet->valuestring));
        if (++given != at(checkpoint, "after")->valueint) continue;
        check_checkpoint(r, checkpoint);
        checkpoint = checkpoint->next;
    }
    CHECK(!checkpoint);
    check_same(seen.calls, at(file, "calls"));
    CHECK_EQUAL(seen.travels, cJSON_GetArraySize(at(file, "travels")));
    r->on_event = NULL;
    r->user = NULL;
    return seen.outcomes;
}

static void call(rig *r, throng_id actor, const char *name, throng_value argument) {
    CHECK_OK(r, throng_call_at(r->client, actor, throng_find_rpc(r->client, throng_type_of(r->client, actor), name), &argument,
                               2.5, NULL));
}

static throng_value constant_of(const throng_shape *shape, const char *name) {
    return (throng_value){.kind = THRONG_ENUM, .as.integer = thr_find_name(thr_shape_of(shape), name)};
}

/** Welcomes a new client to the world that another is in, and gives it authority over the actor 300.2 at tick 78. */
static throng_id join_beside(rig *r, const rig *recorded, const char *type) {
    rig_connect(r, (thr_bytes){0});
    r->tick = 78;
    thr_put(thr_restart(&r->out), 0, 8);
    thr_put_bytes(&r->out, recorded->client->world.description->encoded);
    rig_event(r, thr_written(&r->out));
    stage_end(r);
    rig_hex(r, "02 ac02 02");
    thr_put(&r->out, (uint32_t)throng_find_type(r->client, type) | 3 << 8, 16);
    rig_event(r, thr_written(&r->out));
    stage_end(r);
    return thr_id(300, 2);
}

static void check_sends(rig *r, const char *prefix, const char *message) {
    char expected[512];
    (void)snprintf(expected, sizeof expected, "%s%s", prefix, message);
    throng_flush(r->client);
    CHECK_SENT(r, expected);
}

TEST(session_json_gives_the_same_actors_calls_and_messages) {
    cJSON *file = load("session");
    rig recorded;
    rig r;
    cJSON_Delete(play(&recorded, file, NULL));
    rig_trace_to(NULL);
    throng_id walker = join_beside(&r, &recorded, "Walker");
    /* A stamp is the time in quarters of a millisecond, modulo 2^15. */
    rig_frame(&r, 123 * 8.192 + 1.0001 - r.now);
    CHECK_OK(&r, throng_move(r.client, walker, &(throng_pose){.x = 1.5, .y = -2.75, .yaw = 90}));
    check_sends(&r, "unreliable ", message_at(file, 0));
    call(&r, walker, "say", text_of("h\xc3\xa9"));
    check_sends(&r, "06", message_at(file, 1));
    CHECK_OK(&r, throng_view_from(r.client, &(throng_point){1.5, -2, 0}));
    CHECK_OK(&r, throng_pin(r.client, walker, true));
    check_sends(&r, "06", message_at(file, 2));
    throng_payload_id id;
    CHECK_OK(&r, throng_hash_payload(r.client, (const uint8_t *)"abc", 3, &id));
    CHECK_OK(&r, throng_download(r.client, &id, NULL, 0, 1024, NULL));
    check_sends(&r, "06", message_at(file, 3));
    rig_finish(&r);
    rig_finish(&recorded);
    cJSON_Delete(file);
}

static void ask_once_joined(rig *r, const cJSON *file, int given) {
    (void)given;
    if (throng_get_state(r->client) != THRONG_PLAYING || r->client->last_ticket != 0) return;
    EACH(ask, at(file, "asks")) call(r, throng_own_actor(r->client, -1), "order", text_of(text_at(ask, "argument")));
}

TEST(features_json_gives_the_same_values_answers_and_messages) {
    cJSON *file = load("features");
    rig recorded;
    cJSON *outcomes = play(&recorded, file, ask_once_joined);
    CHECK_EQUAL(cJSON_GetArraySize(outcomes), cJSON_GetArraySize(at(file, "asks")));
    EACH(outcome, outcomes) {
        const cJSON *ask = cJSON_GetArrayItem(at(file, "asks"), at(outcome, "ticket")->valueint - 1);
        const char *key = at(ask, "answer") ? "answer" : "refusal";
        check_same(cJSON_Duplicate(at(outcome, key), true), at(ask, key));
    }
    cJSON_Delete(outcomes);

    /* The file's first message has a path, which only a client without types of its own sends. */
    rig r;
    rig_trace_to(NULL);
    throng_id visitor = join_beside(&r, &recorded, "Visitor");
    int32_t type = throng_type_of(r.client, visitor);
    int32_t worn = throng_find_property(r.client, type, "worn");
    const throng_shape *hats = throng_type_at(r.client, type)->properties[worn].shape->parts[0]->parts[1];
    const throng_value parts[] = {{.kind = THRONG_UUID, .as.uuid = {0x0123456789abcdef, 0xfedcba9876543210}},
                                  constant_of(hats, "CROWN")};
    const throng_value entry = {.kind = THRONG_RECORD, .count = 2, .as.items = parts};
    CHECK_OK(&r, throng_set(r.client, visitor, worn, &(throng_value){.kind = THRONG_MAP, .count = 1, .as.items = &entry}));
    check_sends(&r, "unreliable ", message_at(file, 1));
    rig_hex(&r, "06 12 01");
    thr_put_blob(&r.out, thr_bytes_of_text(RIG_TOKEN));
    rig_event(&r, thr_written(&r.out));
    stage_end(&r);
    thr_end(&r.client->journey->ending, THRONG_REASON_FULL, "no room");
    throng_receive(r.client, (const uint8_t *)"", 0, r.now);
    check_sends(&r, "06", message_at(file, 2));
    rig_finish(&r);
    rig_finish(&recorded);
    cJSON_Delete(file);
}

/** The file has zeros for each call's two times. */
static void note_resent(rig *r, thr_bunch_kind kind, thr_bytes bytes) {
    uint8_t message[64];
    if (kind != THR_SEGMENT || bytes.data[1] != THR_CALL || r->session.id < 2) return;
    memcpy(message, bytes.data + 1, bytes.size - 1);
    memset(message + 2, 0, 8);
    rig_print(&r->sent, "%s\"", r->sent.bytes.count > 0 ? "," : "[");
    rig_print_hex(&r->sent, (thr_bytes){message, bytes.size - 1});
    rig_print(&r->sent, "\"");
}

static void call_and_resume(rig *r, const cJSON *file, int given) {
    r->on_sent = note_resent;
    throng_flush(r->client);
    if (given != at(file, "resumesAfter")->valueint) return;
    throng_id hero = throng_own_actor(r->client, throng_find_type(r->client, "Hero"));
    int32_t type = throng_type_of(r->client, hero);
    const throng_rpc *rpcs = throng_type_at(r->client, type)->rpcs;
    const throng_value line[] = {int_of(3),
                                 constant_of(rpcs[throng_find_rpc(r->client, type, "say")].argument->parts[1], "CROWN")};
    call(r, hero, "wave", int_of(1));
    call(r, hero, "pay", constant_of(rpcs[throng_find_rpc(r->client, type, "pay")].argument, "TIN"));
    call(r, hero, "say", (throng_value){.kind = THRONG_RECORD, .count = 2, .as.items = line});
    call(r, hero, "look", int_of(4));
    rig_resume(r);
}

TEST(upgrade_json_gives_the_same_calls_in_the_new_types) {
    cJSON *file = load("upgrade");
    rig r;
    cJSON *outcomes = play(&r, file, call_and_resume);
    rig_print(&r.sent, "]");
    check_same(cJSON_Parse(rig_take(&r.sent)), at(file, "resent"));
    const cJSON *outcome = outcomes->child;
    EACH(expected, at(file, "outcomes")) {
        CHECK(outcome);
        CHECK_TEXT(text_at(outcome, "rpc"), text_at(expected, "rpc"));
        if (at(expected, "refusal")) {
            CHECK_EQUAL(at(outcome, "refusal")->valueint, strcmp(text_at(expected, "refusal"), "invalid") == 0
                                                              ? THRONG_REFUSAL_INVALID
                                                              : THRONG_REFUSAL_NO_RECEIVER);
        } else {
            CHECK_TEXT(text_at(at(outcome, "answer"), "hat"), text_at(expected, "hat"));
            CHECK_EQUAL(at(at(outcome, "answer"), "number")->valueint, at(expected, "number")->valueint);
        }
        outcome = outcome->next;
    }
    CHECK(!outcome);
    cJSON_Delete(outcomes);
    rig_finish(&r);
    cJSON_Delete(file);
}

static bool draw_from_file(void *user, uint8_t *out, size_t size) {
    rig *r = user;
    memcpy(out, rig_hex(r, text_at(r->user, size == 8 ? "clientKey" : "clientRandom")).data, size);
    return true;
}

static void note_datagram(void *user, const char *gateway, const uint8_t *datagram, size_t size) {
    CHECK_TEXT(gateway, "127.0.0.1:7470");
    rig_print_hex(&((rig *)user)->sent, (thr_bytes){datagram, size});
}

TEST(handshake_json_gives_the_same_datagrams) {
    cJSON *file = load("handshake");
    rig r;
    throng_config config = rig_prepare(&r);
    r.user = file;
    r.crypto = *throng_default_crypto();
    r.crypto.random = draw_from_file;
    r.crypto.user = &r;
    config.token = text_at(file, "token");
    config.transport.send = note_datagram;
    CHECK(rig_start(&r, &config));
    throng_update(r.client, r.now);
    CHECK_SENT(&r, text_at(file, "hello"));
    rig_datagram(&r, rig_hex(&r, text_at(file, "challenge")));
    throng_update(r.client, r.now);
    CHECK_SENT(&r, text_at(file, "connect"));
    thr_bytes accept = rig_hex(&r, text_at(file, "accept"));
    for (size_t i = 2; i < accept.size; i++) {
        r.out.bytes.items[i] ^= 1;
        rig_datagram(&r, accept);
        r.out.bytes.items[i] ^= 1;
        CHECK(!r.client->route->link);
    }
    rig_datagram(&r, accept);

    thr_seal *seal = &r.client->route->link->seal;
    EACH(each, at(file, "fromClient")) {
        thr_seal_send(seal, rig_hex(&r, text_at(each, "packet")));
        CHECK_SENT(&r, text_at(each, "datagram"));
    }
    EACH(each, at(file, "fromGateway")) {
        uint8_t packet[THRONG_MAX_DATAGRAM];
        size_t size;
        thr_bytes datagram = rig_hex(&r, text_at(each, "datagram"));
        for (size_t i = 0; i < datagram.size; i++) {
            r.out.bytes.items[i] ^= 1;
            CHECK(!thr_seal_open(seal, datagram, packet, &size));
            r.out.bytes.items[i] ^= 1;
        }
        CHECK(thr_seal_open(seal, datagram, packet, &size));
        check_same(hex_of(&r, (thr_bytes){packet, size}), at(each, "packet"));
        CHECK(!thr_seal_open(seal, datagram, packet, &size));
    }
    rig_finish(&r);
    cJSON_Delete(file);
}

typedef struct ledger {
    int events;
    int closing_event;
    int alive;
} ledger;

static void count_lives(rig *r, const throng_event *event) {
    ledger *lives = r->user;
    lives->alive += (event->kind == THRONG_EVENT_SPAWN) - (event->kind == THRONG_EVENT_DESTROY);
    if (++lives->events == lives->closing_event) throng_close(r->client);
}

/** Plays a file with smoothing on. Returns whether the client was cut short. */
static bool play_until_fault(const cJSON *file, uint32_t failing_allocation, int closing_event) {
    rig r;
    ledger lives = {.closing_event = closing_event};
    throng_config config = rig_prepare(&r);
    r.is_quiet = true;
    r.failing_allocation = failing_allocation;
    r.on_event = count_lives;
    r.user = &lives;
    int given = 0;
    if (rig_start(&r, &config)) rig_await_session(&r);
    EACH(packet, at(file, "packets")) {
        float poses[16 * THRONG_POSE_FLOATS];
        if (!r.client) break;
        if (at(file, "resumesAfter") && given++ == at(file, "resumesAfter")->valueint) rig_resume(&r);
        rig_packet(&r, rig_hex(&r, packet->valuestring));
        throng_crowd_fill(r.client, throng_time(r.client), NULL, poses, 16);
    }
    if (r.client) rig_frame(&r, FRAME);
    bool is_cut_short = closing_event > 0 ? lives.events >= closing_event : r.allocations >= failing_allocation;
    if (r.client && is_cut_short) {
        CHECK_EQUAL(throng_get_state(r.client), THRONG_DISCONNECTED);
        CHECK_EQUAL(throng_disconnect_reason(r.client), closing_event > 0 ? THRONG_REASON_CLOSED : THRONG_REASON_OVERFLOW);
        CHECK_EQUAL(lives.alive, 0);
    }
    rig_finish(&r);
    return is_cut_short;
}

TEST(any_allocation_may_fail_and_any_callback_may_close) {
    rig_trace_to(NULL);
    for (int i = 0; i < 2; i++) {
        cJSON *file = load(i == 0 ? "features" : "upgrade");
        uint32_t allocation = 1;
        int event = 1;
        while (play_until_fault(file, allocation, 0)) allocation++;
        while (play_until_fault(file, 0, event)) event++;
        CHECK(allocation > 50 && event > 10);
        cJSON_Delete(file);
    }
}
