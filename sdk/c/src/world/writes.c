#include "client.h"

#include <math.h>

/** A write is one partial bunch. The margin is for its header and its move. */
enum { MAX_WRITE_BYTES = THR_MAX_PIECES * THR_PIECE_BYTES - 64 };

typedef struct sent_write {
    uint32_t number;
    thr_receipt receipt;
} sent_write;

typedef struct thr_authored {
    /** Of the last write. */
    uint32_t number;
    uint32_t corrections;
    /** For each property, the number of the first write that holds its value, or 0 once that is acknowledged. */
    THR_LIST(uint32_t) unacknowledged;
    THR_LIST(sent_write) under_way;
    /* What has changed since the last write. */
    bool has_new_move;
    bool has_new_value;
    double sent_at;
    double moved_at;
    /** The game time at which this client saw the base that it last stepped on or off. */
    double base_time;
} authored;

bool thr_writes_adopt(throng_client *client, thr_actor *actor) {
    thr_actor_list *actors = &client->world.writes.actors;
    if (!actor->extras->authored && thr_add_extras(client, actor) && THR_RESERVE(&client->memory, *actors, actors->count + 1)) {
        thr_own_extras(actor)->authored = thr_alloc(&client->memory, 1, sizeof(authored));
        if (!actor->extras->authored) return false;
        actor->extras->authored->sent_at = -INFINITY;
        actors->items[actors->count++] = actor;
    }
    return actor->extras->authored &&
           THR_RESERVE(&client->memory, actor->extras->authored->unacknowledged, actor->type->property_count);
}

void thr_writes_forget(throng_client *client, thr_actor *actor) {
    if (!actor->extras->authored) return;
    thr_unlist(&client->world.writes.actors, actor);
    thr_overlay_free(&client->memory, actor->type, actor->extras->local);
    THR_RELEASE(&client->memory, actor->extras->authored->unacknowledged);
    THR_RELEASE(&client->memory, actor->extras->authored->under_way);
    thr_free(&client->memory, actor->extras->authored);
}

static bool is_predicted_write(const thr_actor *actor, const thr_property *property) {
    return thr_is_stepping(actor) && !property->has_client_authority;
}

bool thr_may_write(throng_client *client, const thr_actor *actor, const thr_property *property) {
    const char *obstacle = NULL;
    if (is_predicted_write(actor, property)) {
        if (!thr_overlay_has(actor->extras->predicted, actor->type, property))
            obstacle = "is not predicted, so a step cannot write it";
    } else if (!property->has_client_authority) {
        obstacle = "has no client authority; call an RPC instead";
    } else if (!actor->has_authority) {
        obstacle = "can be written only by the client that has authority over the actor";
    }
    if (obstacle) thr_say(&client->error, "%s.%s %s", actor->type->name, property->name, obstacle);
    return !obstacle;
}

/** From now on only this client, or a correction, changes the property. The network only echoes it, late. */
static void take_over(throng_client *client, thr_actor *actor, const thr_property *property) {
    const thr_type *type = actor->type;
    if (!property || thr_overlay_has(actor->extras->local, type, property)) return;
    thr_catch_up(client, actor);
    thr_values_copy(&client->memory, property, actor->values, actor->extras->local->values);
    actor->extras->local->has[thr_index_of(type, property)] = true;
    if (property != type->movement) return;
    /* A movement, its parent and its count of teleports must come from the same source. */
    take_over(client, actor, type->parent);
    take_over(client, actor, type->teleports);
    thr_position_from_row(client, actor->extras->local);
}

static thr_overlay *make_local(throng_client *client, thr_actor *actor, const thr_property *property) {
    if (!thr_writes_adopt(client, actor)) return NULL;
    if (!actor->extras->local) thr_own_extras(actor)->local = thr_overlay_create(&client->memory, actor->type);
    if (actor->extras->local) take_over(client, actor, property);
    return actor->extras->local;
}

thr_overlay *thr_overlay_for(throng_client *client, thr_actor *actor, const thr_property *property) {
    return is_predicted_write(actor, property) ? actor->extras->predicted : make_local(client, actor, property);
}

static uint32_t *pending_of(const thr_actor *actor, const thr_property *property) {
    return &actor->extras->authored->unacknowledged.items[thr_index_of(actor->type, property)];
}

static void mark(thr_actor *actor, const thr_property *property) {
    const thr_type *type = actor->type;
    if (!property) return;
    bool is_move = type->movement && thr_is_part_of_movement(type, property);
    if (is_move ? !type->movement->has_client_authority || thr_is_seated(actor) : !property->has_client_authority) return;
    *pending_of(actor, property) = actor->extras->authored->number + 1;
}

/** Marks all that this client writes, and nothing else. */
static void mark_all(thr_actor *actor) {
    for (uint32_t i = 0; i < actor->type->property_count; i++) {
        actor->extras->authored->unacknowledged.items[i] = 0;
        if (thr_overlay_has(actor->extras->local, actor->type, &actor->type->properties[i]))
            mark(actor, &actor->type->properties[i]);
    }
    actor->extras->authored->under_way.count = 0;
    actor->extras->authored->has_new_value = true;
}

/** Whether a write could hold all of the local values, if one property had another value. */
static bool fits_one_write(throng_client *client, const thr_actor *actor, const thr_property *changed, thr_values values) {
    const thr_type *type = actor->type;
    if (changed->is_in_row) return true;
    thr_writer *writer = thr_begin_message(client);
    for (uint32_t i = 0; i < type->property_count; i++) {
        const thr_property *property = &type->properties[i];
        thr_put(writer, 0, 1);
        if (property == changed || thr_overlay_has(actor->extras->local, type, property))
            thr_values_write(writer, type, property, property == changed ? values : actor->extras->local->values);
    }
    return writer->bytes.count <= MAX_WRITE_BYTES;
}

static throng_result store(throng_client *client, thr_actor *actor, const thr_property *property, thr_values fresh) {
    bool is_sent = !is_predicted_write(actor, property);
    if (is_sent && thr_overlay_has(actor->extras->local, actor->type, property) &&
        thr_values_equal(property, actor->extras->local->values, fresh))
        return THRONG_OK;
    if (is_sent && !fits_one_write(client, actor, property, fresh)) {
        return THR_FAIL(client, THRONG_ERROR_LIMIT,
                        "with that %s, the values that this client writes to one %s are over %d bytes; use a transfer",
                        property->name, actor->type->name, MAX_WRITE_BYTES);
    }
    thr_overlay *overlay = client->memory.has_failed ? NULL : thr_overlay_for(client, actor, property);
    if (!overlay) return thr_fail_memory(client);
    thr_values_copy(&client->memory, property, fresh, overlay->values);
    thr_note_write(client, actor, property);
    if (is_sent) {
        mark(actor, property);
        actor->extras->authored->has_new_value = true;
    }
    return THRONG_OK;
}

throng_result thr_write(throng_client *client, thr_actor *actor, const thr_property *property, const throng_value *value) {
    void *room = throng_scratch(client, 1, thr_values_size(actor->type));
    if (!room) return thr_fail_memory(client);
    thr_values fresh = thr_values_in(room, actor->type);
    thr_values_put(&client->cells, actor->type, property, value, fresh);
    throng_result result = store(client, actor, property, fresh);
    thr_values_clear(&client->memory, actor->type, fresh);
    return result;
}

void thr_writes_note_move(throng_client *client, thr_actor *actor, const double *base_time) {
    authored *progress = actor->extras->authored;
    thr_schedule_note_move(&client->world.writes.schedule, client->updated_at);
    progress->moved_at = client->updated_at;
    progress->has_new_move = true;
    mark(actor, actor->type->movement);
    if (!base_time) return;
    progress->base_time = *base_time;
    mark(actor, actor->type->parent);
}

void thr_read_correction(throng_client *client, thr_reader *reader) {
    thr_actor *actor = thr_find(client, thr_actor_id(reader));
    uint32_t corrections = thr_varint(reader);
    if (!actor || !thr_writes_adopt(client, actor)) return;
    const thr_type *type = actor->type;
    thr_touch(client, actor);
    thr_hold_pose(client, actor);
    actor->extras->authored->corrections = corrections;
    /* The engine has ignored every write that was sent before this correction arrived, even acknowledged ones. */
    mark_all(actor);
    for (uint32_t i = 0; i < type->property_count; i++) {
        const thr_property *property = &type->properties[i];
        if (!thr_bit(reader)) continue;
        if (!make_local(client, actor, property)) return;
        thr_values_read(&client->cells, reader, type, property, actor->extras->local->values);
        *pending_of(actor, property) = 0;
        if (property == type->movement) thr_position_from_row(client, actor->extras->local);
    }
    thr_classify(client, actor);
}

void thr_writes_resync(throng_client *client) {
    const thr_actor_list *actors = &client->world.writes.actors;
    for (uint32_t i = 0; i < actors->count; i++) {
        if (thr_writes_adopt(client, actors->items[i])) mark_all(actors->items[i]);
    }
}

/** Learns the fates of the earlier writes. Returns whether any value is still unacknowledged. */
static bool settle(const thr_actor *actor, const thr_sender *sender) {
    authored *progress = actor->extras->authored;
    uint32_t acknowledged = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < progress->under_way.count; i++) {
        sent_write each = progress->under_way.items[i];
        thr_fate fate = thr_receipt_fate(sender, each.receipt);
        if (fate == THR_ACKNOWLEDGED) acknowledged = each.number;
        if (fate == THR_UNDER_WAY) progress->under_way.items[kept++] = each;
    }
    progress->under_way.count = kept;
    bool is_pending = false;
    for (uint32_t i = 0; i < actor->type->property_count; i++) {
        uint32_t *first = &progress->unacknowledged.items[i];
        if (*first <= acknowledged) *first = 0;
        is_pending |= *first != 0;
    }
    return is_pending;
}

static bool is_due(const authored *progress, const thr_sender *sender, double ticks_since, bool is_move_waiting) {
    const sent_write *last = progress->under_way.count > 0 ? &progress->under_way.items[progress->under_way.count - 1] : NULL;
    /* A later write would only queue behind this one, and be stale by the time that it left. */
    if (last && last->receipt.last >= sender->fates.next_sequence) return false;
    if ((progress->has_new_value && ticks_since >= 0.875) || (progress->has_new_move && !is_move_waiting)) return true;
    /* A small write is repeated without waiting to learn that it was lost. */
    return ticks_since >= 1.5 && (!last || last->number != progress->number || last->receipt.first == last->receipt.last);
}

static void send_write(throng_client *client, const thr_actor *actor, thr_sender *sender) {
    authored *progress = actor->extras->authored;
    const thr_type *type = actor->type;
    thr_writer *writer = thr_begin_message(client);
    thr_put(writer, THR_WRITE, 8);
    thr_put_actor(writer, actor->id);
    thr_put_varint(writer, ++progress->number);
    thr_put_varint(writer, progress->corrections);
    /* A write that was acknowledged may never reach the engine, so no move relies on an earlier one for its parent or its count.
     */
    bool has_move = type->movement && *pending_of(actor, type->movement) != 0;
    bool has_parent = has_move && type->parent && (*pending_of(actor, type->parent) != 0 || thr_parent_key(actor) != 0);
    for (uint32_t i = 0; i < type->property_count; i++) {
        const thr_property *property = &type->properties[i];
        bool is_held = property == type->parent      ? has_parent
                       : property == type->teleports ? has_move
                                                     : *pending_of(actor, property) != 0;
        thr_put(writer, is_held, 1);
        if (is_held) thr_values_write(writer, type, property, actor->extras->local->values);
    }
    if (has_move) thr_schedule_stamp(&client->world.writes.schedule, writer, progress->moved_at, client->now);
    if (has_parent) thr_put(writer, thr_low_bits(1000 * progress->base_time + 0.5), 32);

    sent_write sent = {.number = progress->number};
    if (client->memory.has_failed || !thr_sender_add(sender, THR_TO_ENGINE, thr_written(writer), &sent.receipt)) return;
    (void)THR_PUSH(&client->memory, progress->under_way, sent);
    progress->has_new_move = progress->has_new_value = false;
    progress->sent_at = client->now;
}

void thr_writes_send(throng_client *client, thr_sender *sender, bool is_leaving) {
    thr_writes *writes = &client->world.writes;
    bool is_move_waiting = thr_schedule_is_waiting(&writes->schedule, client->now);
    for (uint32_t i = 0; i < writes->actors.count && !client->memory.has_failed; i++) {
        const thr_actor *actor = writes->actors.items[i];
        const authored *progress = actor->extras->authored;
        if (!settle(actor, sender)) continue;
        if (!is_leaving && !is_due(progress, sender, (client->now - progress->sent_at) / writes->schedule.tick, is_move_waiting))
            continue;
        if (progress->has_new_move && !is_move_waiting) thr_schedule_note_sent(&writes->schedule);
        send_write(client, actor, sender);
    }
}
