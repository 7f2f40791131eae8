/* Numbered messages to and from the engine, which survive a gateway that loses them. See docs/protocol.md, "Messages". */
#ifndef THRONG_MAILBOX_H
#define THRONG_MAILBOX_H

#include "link/sender.h"
#include "wire/cells.h"

typedef enum thr_message_kind {
    THR_WRITE,
    THR_ACK,
    THR_CALL,
    THR_CORRECTION,
    THR_UNNUMBERED_CALL,
    THR_FOCUS,
    THR_PRIVATE,
    THR_TRANSFER,
    THR_CHUNK,
    THR_DEPARTED,
    THR_DRIVE_INPUT,
    THR_DRIVE_STATE,
    THR_REFUSAL,
    THR_LOGGED_MULTICAST,
    THR_MULTICAST_ACK,
    THR_DRIVE_PERIOD,
    THR_MOVE_DEADLINE,
    THR_ANSWER,
    THR_TRAVEL,
    THR_TRAVEL_REFUSED,
    THR_FIRST_SKIPPED = 128,
    THR_FIRST_SKIPPED_UNNUMBERED = 192,
    THR_MULTICAST_GAP = 194
} thr_message_kind;

/** A call that the game has made. It is encoded only when it is sent, since the server's types may change before then. */
typedef struct thr_call {
    throng_id actor;
    /* These two are indices in the game's types. */
    int32_t type;
    int32_t rpc;
    uint32_t ticket;
    uint32_t view_ms;
    uint32_t newest_tick;
    /** Why the server's present types cannot take it, or else THRONG_REFUSAL_NO_ACTOR. */
    throng_refusal obstacle;
    bool awaits_answer;
    bool has_outcome;
} thr_call;

typedef struct thr_letter {
    thr_message_kind kind;
    uint32_t number;
    /** All that follows the number. For a call, it is the argument in the game's shape. */
    thr_cell *body;
    thr_call call;
} thr_letter;

typedef struct thr_mailbox {
    THR_LIST(thr_letter) outbox;
    size_t outbox_bytes;
    /** How many of the outbox's messages are on the present gateway's stream. */
    uint32_t streamed;
    uint32_t posted;
    /** The calls that have been acknowledged, and still await their answers. */
    THR_LIST(thr_letter) awaited;
    uint32_t handled;
    double ack_due_at;
    /** The serial of the last logged multicast that has run, or 0. */
    uint32_t last_multicast;
    bool owes_multicast_ack;
    double multicast_ack_due_at;
} thr_mailbox;

/** Starts an unreliable message, or the body of a numbered one, in the client's one writer for messages. */
thr_writer *thr_begin_message(throng_client *client);

/** Whether a call of this size leaves room for the messages that the client itself must send. */
bool thr_mailbox_has_room(const thr_mailbox *mailbox, size_t size);
/** Posts what has been written since thr_begin_message(). call is null for any other kind. A full outbox ends the connection. */
void thr_post(throng_client *client, thr_message_kind kind, const thr_call *call);
void thr_mailbox_acknowledge(throng_client *client, uint32_t number);
/** Returns the call with this number, if it has yet to get an outcome. */
thr_letter *thr_mailbox_find_call(thr_mailbox *mailbox, uint32_t number);

/** Returns whether an arriving message is the one to handle next. */
bool thr_mailbox_accept(thr_mailbox *mailbox, uint32_t number);
bool thr_is_new_multicast(const thr_mailbox *mailbox, uint32_t serial);

void thr_mailbox_resync(thr_mailbox *mailbox);
void thr_mailbox_send(throng_client *client, thr_sender *sender);
void thr_mailbox_free(throng_client *client);

#endif
