#include "client.h"

#include <math.h>

enum { MESSAGE_EVENT = 6, MAX_MESSAGES = 8192, MAX_BYTES = 1 << 20, RESERVED_MESSAGES = 512, RESERVED_BYTES = 64 << 10 };

/** The engine takes a longer gap for an outage. The repeats also time the round trip. */
static const double ACK_PERIOD = 0.5;
static const double MULTICAST_ACK_PERIOD = 1;
/** An ack goes up to this much early if a packet is leaving anyway, which saves a datagram. */
static const double ACK_LEEWAY = 0.1;

thr_writer *thr_begin_message(throng_client *client) {
    return thr_restart(&client->message);
}

bool thr_mailbox_has_room(const thr_mailbox *mailbox, size_t size) {
    return mailbox->outbox.count < MAX_MESSAGES - RESERVED_MESSAGES && mailbox->outbox_bytes + size <= MAX_BYTES - RESERVED_BYTES;
}

void thr_post(throng_client *client, thr_message_kind kind, const thr_call *call) {
    thr_mailbox *mailbox = &client->world.mailbox;
    thr_bytes body = thr_written(&client->message);
    if (!client->route) return;
    if (mailbox->outbox.count == MAX_MESSAGES || mailbox->outbox_bytes + body.size > MAX_BYTES) {
        thr_end(&client->route->ending, THRONG_REASON_OVERFLOW, "messages were made faster than the server took them");
    } else if (THR_RESERVE(&client->memory, mailbox->outbox, mailbox->outbox.count + 1)) {
        thr_letter letter = {kind, ++mailbox->posted, thr_cell_of_bytes(&client->memory, body),
                             call ? *call : (thr_call){.has_outcome = true}};
        mailbox->outbox.items[mailbox->outbox.count++] = letter;
        mailbox->outbox_bytes += thr_cell_bytes(letter.body).size;
    }
}

void thr_mailbox_acknowledge(throng_client *client, uint32_t number) {
    thr_mailbox *mailbox = &client->world.mailbox;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mailbox->awaited.count; i++) {
        thr_letter *letter = &mailbox->awaited.items[i];
        if (letter->call.has_outcome) {
            thr_cell_replace(&client->memory, &letter->body, NULL);
        } else {
            mailbox->awaited.items[kept++] = *letter;
        }
    }
    mailbox->awaited.count = kept;

    uint32_t done = 0;
    for (; done < mailbox->outbox.count && mailbox->outbox.items[done].number <= number; done++) {
        thr_letter *letter = &mailbox->outbox.items[done];
        bool is_awaited = letter->call.awaits_answer && !letter->call.has_outcome;
        if (is_awaited && !THR_PUSH(&client->memory, mailbox->awaited, *letter)) break;
        mailbox->outbox_bytes -= thr_cell_bytes(letter->body).size;
        if (!is_awaited) thr_cell_replace(&client->memory, &letter->body, NULL);
    }
    THR_REMOVE(mailbox->outbox, 0, done);
    mailbox->streamed -= done < mailbox->streamed ? done : mailbox->streamed;
}

thr_letter *thr_mailbox_find_call(thr_mailbox *mailbox, uint32_t number) {
    uint32_t back = mailbox->posted - number;
    thr_letter *letter = back < mailbox->outbox.count ? &mailbox->outbox.items[mailbox->outbox.count - 1 - back] : NULL;
    for (uint32_t i = 0; !letter && i < mailbox->awaited.count; i++) {
        if (mailbox->awaited.items[i].number == number) letter = &mailbox->awaited.items[i];
    }
    return letter && !letter->call.has_outcome ? letter : NULL;
}

bool thr_mailbox_accept(thr_mailbox *mailbox, uint32_t number) {
    /* A repeat means that the engine missed the ack, so that is answered too. */
    mailbox->ack_due_at = -INFINITY;
    if (number != mailbox->handled + 1) return false;
    mailbox->handled = number;
    return true;
}

bool thr_is_new_multicast(const thr_mailbox *mailbox, uint32_t serial) {
    return serial != 0 && (mailbox->last_multicast == 0 || (int32_t)(serial - mailbox->last_multicast) > 0);
}

void thr_mailbox_resync(thr_mailbox *mailbox) {
    mailbox->streamed = 0;
    mailbox->ack_due_at = mailbox->multicast_ack_due_at = -INFINITY;
    mailbox->owes_multicast_ack = mailbox->last_multicast != 0;
}

static thr_writer *begin_event(throng_client *client, thr_message_kind kind, uint32_t number) {
    thr_writer *writer = thr_begin_message(client);
    thr_put(writer, MESSAGE_EVENT, 8);
    thr_put(writer, kind, 8);
    thr_put_varint(writer, number);
    return writer;
}

void thr_mailbox_send(throng_client *client, thr_sender *sender) {
    thr_mailbox *mailbox = &client->world.mailbox;
    thr_out_stream *stream = &sender->reliable;
    double soon = client->now + (sender->queue.count > 0 ? ACK_LEEWAY : 0);
    if (thr_out_backlog(stream) >= THR_WINDOW_BYTES) return;
    if (soon >= mailbox->ack_due_at) {
        thr_out_add(stream, thr_written(begin_event(client, THR_ACK, mailbox->handled)));
        mailbox->ack_due_at = client->now + ACK_PERIOD;
    }
    if (mailbox->owes_multicast_ack && soon >= mailbox->multicast_ack_due_at) {
        thr_out_add(stream, thr_written(begin_event(client, THR_MULTICAST_ACK, mailbox->last_multicast)));
        mailbox->owes_multicast_ack = false;
        mailbox->multicast_ack_due_at = client->now + MULTICAST_ACK_PERIOD;
    }
    while (mailbox->streamed < mailbox->outbox.count && thr_out_backlog(stream) < THR_WINDOW_BYTES) {
        thr_letter *letter = &mailbox->outbox.items[mailbox->streamed++];
        thr_writer *writer = begin_event(client, letter->kind, letter->number);
        if (letter->kind == THR_CALL) {
            thr_write_call(client, writer, &letter->call, thr_cell_bytes(letter->body));
        } else {
            thr_put_bytes(writer, thr_cell_bytes(letter->body));
        }
        thr_out_add(stream, thr_written(writer));
    }
}

void thr_mailbox_free(throng_client *client) {
    thr_mailbox *mailbox = &client->world.mailbox;
    for (uint32_t i = 0; i < mailbox->outbox.count; i++) thr_cell_replace(&client->memory, &mailbox->outbox.items[i].body, NULL);
    for (uint32_t i = 0; i < mailbox->awaited.count; i++)
        thr_cell_replace(&client->memory, &mailbox->awaited.items[i].body, NULL);
    THR_RELEASE(&client->memory, mailbox->outbox);
    THR_RELEASE(&client->memory, mailbox->awaited);
}
