/* Applies the engine's messages, and the bulk stream. */
#include "client.h"

enum { CODEBOOK = 15, KEYFRAME = 16 };

/** Applies an update from its roles on, and spawns its actor if that is new. */
static void read_update(throng_client *client, thr_reader *reader, throng_id id, bool is_departed) {
    uint32_t flags = thr_bits(reader, 2);
    const thr_type *type = thr_type_at(client->world.description, reader, thr_golomb(reader, 0));
    thr_actor *actor = thr_find(client, id);
    if (actor && actor->type != type) thr_reject(reader, "an actor has changed its type");
    if (!type || reader->error) return;
    if (!actor) actor = thr_spawn(client, id, type, is_departed ? THRONG_BACKGROUND : THRONG_FOREGROUND, is_departed);
    if (!actor) return;
    thr_set_role(client, actor, flags);
    thr_hold_pose(client, actor);
    bool has_moved = false;
    for (uint32_t i = 0; i < type->property_count; i++) {
        const thr_property *property = &type->properties[i];
        if (!thr_bit(reader)) continue;
        if (thr_is_collection(property->shape)) {
            thr_read_patch(&client->cells, reader, property->shape, &actor->values.cells[property->place]);
        } else {
            thr_values_read(&client->cells, reader, type, property, actor->values);
        }
        has_moved |= thr_is_part_of_movement(type, property);
    }
    if (has_moved) {
        actor->ticks[THRONG_BACKGROUND] = (int32_t)client->route->link->batch_tick;
        thr_note_move(client, actor, actor->ticks[THRONG_BACKGROUND]);
    }
    thr_classify(client, actor);
}

static void read_private(throng_client *client, thr_reader *reader) {
    while (!thr_must_stop(client) && thr_bit(reader)) {
        throng_id id = thr_actor_id(reader);
        if (thr_slot(id) < THR_SHARED_SLOTS) thr_reject(reader, "a private update names a shared actor");
        if (thr_bit(reader)) {
            read_update(client, reader, id, false);
        } else if (!reader->error && thr_find(client, id)) {
            thr_destroy(client, thr_find(client, id));
        }
    }
}

/** Spawns an actor that is now destroyed or hidden, if it has calls that have yet to run. */
static void read_departed(throng_client *client, thr_reader *reader, uint32_t last_call) {
    const thr_mailbox *mailbox = &client->world.mailbox;
    bool has_calls = thr_is_new_multicast(mailbox, thr_varint(reader)) || last_call > mailbox->handled;
    throng_id id = thr_bit(reader) ? thr_actor_id(reader) : THRONG_NO_ACTOR;
    if (has_calls && id != THRONG_NO_ACTOR && thr_slot(id) < THR_SHARED_SLOTS && !thr_find(client, id) && thr_bit(reader))
        read_update(client, reader, id, true);
}

static void read_numbered(throng_client *client, thr_reader *reader, uint32_t kind) {
    switch (kind) {
    case THR_CALL: thr_run_call(client, reader); break;
    case THR_CORRECTION: thr_read_correction(client, reader); break;
    case THR_PRIVATE: read_private(client, reader); break;
    case THR_TRANSFER: thr_read_transfer(client, reader); break;
    case THR_REFUSAL: thr_read_refusal(client, reader); break;
    case THR_DRIVE_PERIOD: thr_read_drive_period(client, reader); break;
    case THR_ANSWER: thr_read_answer(client, reader); break;
    case THR_TRAVEL: thr_read_travel(client, reader); break;
    default:
        if (kind < THR_FIRST_SKIPPED) thr_reject(reader, "it holds a message that is not for a client");
    }
}

void thr_read_message(throng_client *client, thr_reader *reader) {
    thr_mailbox *mailbox = &client->world.mailbox;
    uint32_t kind = thr_bits(reader, 8);
    uint32_t number = kind == THR_UNNUMBERED_CALL || kind >= THR_FIRST_SKIPPED_UNNUMBERED ? 0 : thr_varint(reader);
    if (kind == THR_MULTICAST_GAP) client->multicast_gaps++;
    if (reader->error || kind >= THR_FIRST_SKIPPED_UNNUMBERED) return;
    switch (kind) {
    case THR_ACK: thr_mailbox_acknowledge(client, number); break;
    case THR_UNNUMBERED_CALL: thr_run_call(client, reader); break;
    case THR_DEPARTED: read_departed(client, reader, number); break;
    case THR_LOGGED_MULTICAST:
        if (!thr_is_new_multicast(mailbox, number)) break;
        mailbox->last_multicast = number;
        mailbox->owes_multicast_ack = true;
        thr_run_call(client, reader);
        break;
    default:
        if (thr_mailbox_accept(mailbox, number)) read_numbered(client, reader, kind);
    }
}

void thr_read_unreliable(throng_client *client, thr_reader *reader) {
    uint16_t batches_sent = (uint16_t)thr_bits(reader, 16);
    uint32_t kind = thr_bits(reader, 8);
    switch (kind) {
    case THR_UNNUMBERED_CALL: thr_receive_call(client, reader, batches_sent); break;
    case THR_DRIVE_STATE: thr_read_drive_state(client, reader); break;
    case THR_MOVE_DEADLINE: thr_schedule_read_deadline(&client->world.writes.schedule, reader, client->now); break;
    default:
        if (kind < THR_FIRST_SKIPPED_UNNUMBERED) thr_reject(reader, "it holds a message that is never unreliable");
    }
}

static void read_keyframe(throng_client *client, thr_reader *reader) {
    int32_t tick = (int32_t)thr_below(reader, thr_varint(reader), INT32_MAX, "a tick is too large");
    thr_reader page = thr_reader_of(thr_rest(reader));
    if (thr_pages_read(&client->world.pages, &page, tick) == THR_TOO_LATE) thr_reject(&page, "its page cannot be used");
    if (page.error) thr_reject(reader, page.error);
}

static void read_codebook(throng_client *client, thr_reader *reader) {
    thr_world *world = &client->world;
    uint32_t level = thr_below(reader, thr_bits(reader, 2), THR_LEVELS, "a level is unknown");
    thr_codebooks *codebooks = level == THRONG_BACKGROUND ? &world->pages.codebooks : &world->blocks[level - 1].codebooks;
    thr_codebooks_read(codebooks, &client->memory, reader, client->route->link->receiver.newest_tick);
}

void thr_read_bulk(throng_client *client, thr_route *route) {
    thr_link *link = route->link;
    size_t position = 0;
    thr_bytes bunch;
    while (!route->ending.is_set && !thr_must_stop(client) && thr_in_next(&link->bulk, &position, &bunch, &route->ending)) {
        thr_reader reader = thr_reader_of(bunch);
        uint32_t kind = thr_bits(&reader, 8);
        if (kind >= THR_FIRST_SKIPPED_UNNUMBERED || (kind == THR_CHUNK && !link->is_welcomed)) continue;
        if (!link->is_welcomed) {
            thr_reject(&reader, "it came before the welcome");
        } else if (kind == THR_CHUNK) {
            thr_read_chunk(client, &reader);
        } else if (kind == CODEBOOK) {
            read_codebook(client, &reader);
        } else if (kind == KEYFRAME) {
            read_keyframe(client, &reader);
        } else {
            thr_reject(&reader, "the kind is unknown");
        }
        thr_blame(client, route, &reader, "a bunch of the bulk stream", kind);
        thr_announce(client);
    }
    thr_in_consume(&link->bulk, position);
}
