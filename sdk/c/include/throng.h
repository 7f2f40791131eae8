/*
 * Throng's client for C and C++. docs/c.md is the guide, and this file is the reference.
 *
 * The core does no I/O, starts no thread and has no global state. It is given datagrams and the time, and it hands
 * datagrams to a callback. The throng_udp functions at the end of this file put a socket and a clock around it.
 *
 * One thread at a time may use a client. Separate clients share nothing.
 *
 * Positions are in metres, with x forward, y to the left and z up. Angles are in degrees, and times are in seconds.
 * Text is UTF-8.
 */
#ifndef THRONG_H
#define THRONG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(THRONG_BUILDING_SHARED)
#define THRONG_API __declspec(dllexport)
#elif defined(_WIN32) && defined(THRONG_SHARED)
#define THRONG_API __declspec(dllimport)
#elif defined(THRONG_BUILDING_SHARED)
#define THRONG_API __attribute__((visibility("default")))
#else
#define THRONG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** Rises whenever a struct's layout or a function's signature changes. A binding compares it with throng_abi(). */
#define THRONG_ABI 1
THRONG_API int32_t throng_abi(void);

typedef struct throng_client throng_client;

/** The server's id for an actor, which is generation << 32 | slot. It stays safe to pass after its actor has gone. Each world has
 * ids of its own, so forget them all on travel. */
typedef uint64_t throng_id;
#define THRONG_NO_ACTOR 0

/** What a function returns. After an error, nothing has changed, and throng_error() names the cause. */
typedef enum throng_result {
    THRONG_OK = 0,
    /** An index is out of range, a pointer is null, or a number is not finite. */
    THRONG_ERROR_ARGUMENT = 1,
    /** The client does not hold that actor. */
    THRONG_ERROR_NO_ACTOR = 2,
    /** The server's version of the game lacks that member. */
    THRONG_ERROR_NOT_ON_SERVER = 3,
    /** This client may not write that property, or make that call. */
    THRONG_ERROR_NOT_ALLOWED = 4,
    /** The value does not fit the game's shape, or the server's. */
    THRONG_ERROR_VALUE = 5,
    /** The function cannot be used now, as when the connection has ended. */
    THRONG_ERROR_STATE = 6,
    /** A limit has been reached, such as that on pins, on transfers or on memory. */
    THRONG_ERROR_LIMIT = 7
} throng_result;

/** Describes the last error that a function returned for this client. The next error overwrites the text. */
THRONG_API const char *throng_error(const throng_client *client);

/* ---------------------------------------------------------------- Values */

typedef enum throng_kind {
    THRONG_MOVEMENT = 0,
    THRONG_BOOLEAN = 1,
    THRONG_INT = 2,
    THRONG_LONG = 3,
    THRONG_FLOAT = 4,
    THRONG_DOUBLE = 5,
    THRONG_ENUM = 6,
    THRONG_STRING = 7,
    THRONG_BYTES = 8,
    THRONG_RECORD = 9,
    THRONG_FIXED = 10,
    THRONG_ACTOR = 11,
    THRONG_COMPONENT = 12,
    THRONG_ARRAY = 13,
    THRONG_MAP = 14,
    THRONG_OPTIONAL = 15,
    THRONG_UUID = 16
} throng_kind;

/** A component of an actor. throng_name_hash() gives the hash of the component's name. */
typedef struct throng_component {
    throng_id actor;
    uint32_t name_hash;
} throng_component;

/** The numbers that a UUID's first and last 16 hex digits spell. */
typedef struct throng_uuid {
    uint64_t high;
    uint64_t low;
} throng_uuid;

/**
 * A property's value, a call's argument, an answer or a drive's input.
 *
 * What a value from the client points to is scratch memory. If it was read in a callback, it lasts until the callback
 * returns. Otherwise it lasts until the next throng_receive(), throng_update() or throng_close().
 * The client copies a value that it is given.
 */
typedef struct throng_value {
    throng_kind kind;
    /** The bytes of a string or of bytes, or the items of a record, an array, a map or an optional. */
    uint32_t count;
    union {
        /** A boolean as 0 or 1, an int, a long, or the index of an enum's constant. */
        int64_t integer;
        /** A float, a double or a fixed-point number. A game may give a double for a fixed-point number. */
        double number;
        /** A string. One from the client also ends with a zero byte, which count leaves out. */
        const char *text;
        const uint8_t *bytes;
        /** A record's components, an array's elements, a map's entries as records of a key and a value, or an optional's one
         * value. */
        const struct throng_value *items;
        /** The client may not hold this actor yet, or any more. throng_exists() tells. */
        throng_id actor;
        throng_component component;
        throng_uuid uuid;
    } as;
} throng_value;

/** Returns zeroed scratch memory that suits any type and lasts as a value does. If memory has run out, it returns null and the
 * connection ends. */
THRONG_API void *throng_scratch(throng_client *client, size_t count, size_t size);

THRONG_API uint32_t throng_name_hash(const char *name);

/* ---------------------------------------------------------------- Types */

typedef enum throng_level { THRONG_BACKGROUND = 0, THRONG_MIDGROUND = 1, THRONG_FOREGROUND = 2 } throng_level;

/** Says which values are possible. A shape lasts as long as its client. */
typedef struct throng_shape {
    throng_kind kind;
    /** The range of an int, or of a fixed-point number in steps. max also bounds a string, bytes, an array or a map, and counts a
     * movement's angles. */
    int32_t min;
    int32_t max;
    uint32_t name_count;
    double step;
    /** An enum's constants, or a record's components. */
    const char *const *names;
    /** One shape for each of a record's names, or the one shape that an array, a map or an optional holds. */
    const struct throng_shape *const *parts;
} throng_shape;

typedef struct throng_property {
    /** A component's members are named "component.member". */
    const char *name;
    const throng_shape *shape;
    /** The lowest level that carries it. */
    throng_level level;
    bool has_client_authority;
    bool is_on_server;
} throng_property;

typedef struct throng_rpc {
    const char *name;
    const throng_shape *argument;
    /** Null if the call has no answer. */
    const throng_shape *answer;
    /** Whether any client may ever call it. */
    bool is_callable;
    bool is_reliable;
    bool is_on_server;
} throng_rpc;

/**
 * A type of actor, as the game sees it. The types are those of throng_config.types, in that order, and then any others
 * that a server has described. The same holds for a type's members. So an index keeps its meaning, and a member keeps its
 * shape, for the client's whole life, and the client converts values for a server whose version differs.
 */
typedef struct throng_type {
    const char *name;
    const throng_property *properties;
    const throng_rpc *rpcs;
    /** Null if the type has no drive. */
    const throng_shape *drive_input;
    int32_t property_count;
    int32_t rpc_count;
    bool has_movement;
    bool is_on_server;
} throng_type;

THRONG_API int32_t throng_type_count(const throng_client *client);
/** Returns null for a bad index. The type and its arrays last until the next THRONG_EVENT_TYPES. */
THRONG_API const throng_type *throng_type_at(const throng_client *client, int32_t type);

/* Each of these returns an index, or -1. A server's types are known from the first THRONG_EVENT_TYPES. */
THRONG_API int32_t throng_find_type(const throng_client *client, const char *name);
THRONG_API int32_t throng_find_property(const throng_client *client, int32_t type, const char *name);
THRONG_API int32_t throng_find_rpc(const throng_client *client, int32_t type, const char *name);

/* ---------------------------------------------------------------- Events */

typedef enum throng_state {
    THRONG_CONNECTING = 0,
    /** The player has been admitted, and actors are arriving. */
    THRONG_JOINING = 1,
    /** The client holds every actor. */
    THRONG_PLAYING = 2,
    THRONG_DISCONNECTED = 3
} throng_state;

/** Why a connection ended. Later releases may add reasons. */
typedef enum throng_reason {
    THRONG_REASON_CLOSED = 0,
    THRONG_REASON_NO_ANSWER = 1,
    THRONG_REASON_TIMED_OUT = 2,
    THRONG_REASON_WRONG_VERSION = 3,
    THRONG_REASON_BAD_TOKEN = 4,
    THRONG_REASON_EXPIRED_TOKEN = 5,
    THRONG_REASON_FULL = 6,
    THRONG_REASON_REFUSED = 7,
    THRONG_REASON_INCOMPATIBLE = 8,
    THRONG_REASON_OVERFLOW = 9,
    THRONG_REASON_PROTOCOL_ERROR = 10,
    THRONG_REASON_SERVER_GONE = 11,
    THRONG_REASON_TOKEN_IN_USE = 12,
    THRONG_REASON_RATE_LIMITED = 13,
    THRONG_REASON_KICKED = 14,
    THRONG_REASON_BANNED = 15
} throng_reason;

/** Why a call did not run, or has no answer. docs/reference.md explains each. Later releases may add refusals. */
typedef enum throng_refusal {
    THRONG_REFUSAL_VETOED = 0,
    THRONG_REFUSAL_OVER_LIMIT = 1,
    THRONG_REFUSAL_OVER_RELAY_LIMIT = 2,
    THRONG_REFUSAL_NO_ACTOR = 3,
    THRONG_REFUSAL_NOT_ALLOWED = 4,
    THRONG_REFUSAL_OUTSIDE_GROUP = 5,
    THRONG_REFUSAL_BAD_VIEW_TIME = 6,
    THRONG_REFUSAL_INVALID = 7,
    THRONG_REFUSAL_NO_RECEIVER = 8,
    THRONG_REFUSAL_DISCONNECTED = 9,
    THRONG_REFUSAL_FAILED = 10,
    THRONG_REFUSAL_NO_ANSWER = 11,
    THRONG_REFUSAL_INVALID_ANSWER = 12
} throng_refusal;

typedef enum throng_transfer_failure {
    THRONG_TRANSFER_CANCELLED = 1,
    THRONG_TRANSFER_WRONG_HASH = 2,
    THRONG_TRANSFER_TIMED_OUT = 3,
    THRONG_TRANSFER_DISCONNECTED = 4
} throng_transfer_failure;

/* Each of these returns a constant such as "timed out". */
THRONG_API const char *throng_reason_name(throng_reason reason);
THRONG_API const char *throng_refusal_name(throng_refusal refusal);

/** Each kind lists the fields of throng_event that it sets. Every event about an actor also sets actor and type. */
typedef enum throng_event_kind {
    /** code is the new throng_state. After THRONG_DISCONNECTED, text has the detail, and throng_disconnect_reason() the reason.
     */
    THRONG_EVENT_STATE = 0,
    /** code is 1 when the client starts to resume through another gateway, and 0 when it has. Actors stay, and calls and writes
       wait. */
    THRONG_EVENT_RECONNECTING = 1,
    /** A server has described its types: on joining, after a handover to another build, and after travel. */
    THRONG_EVENT_TYPES = 2,
    /** An actor has begun play, and its first values are in place. */
    THRONG_EVENT_SPAWN = 3,
    /** An actor is ending play. It can be read until the callback returns. */
    THRONG_EVENT_DESTROY = 4,
    /** code is the actor's new throng_level, and previous_code its old one. */
    THRONG_EVENT_LEVEL = 5,
    /** The client has become the actor's owner, if code is 1, or has stopped being so. */
    THRONG_EVENT_OWNERSHIP = 6,
    /** The network has changed the property member. It comes once the actor's whole update is in place. See throng_previous(). */
    THRONG_EVENT_CHANGE = 7,
    /** The RPC member is called with value. If another client made the call, connection and text are its connection and its
       player's id. */
    THRONG_EVENT_CALL = 8,
    /** value answers the call of the RPC member that has this ticket. */
    THRONG_EVENT_ANSWER = 9,
    /** The call of the RPC member that has this ticket, and the argument value, was refused. code is a throng_refusal. */
    THRONG_EVENT_REFUSAL = 10,
    /** Move a driven actor on by seconds, with the input value. code is 1 if the step is a repeat after a correction. See
       throng_drive(). */
    THRONG_EVENT_STEP = 11,
    /** The server has corrected a driven actor's prediction, and the later steps have been repeated. */
    THRONG_EVENT_CORRECTION = 12,
    /** The transfer with this ticket has moved size bytes so far. */
    THRONG_EVENT_TRANSFER_PROGRESS = 13,
    /** The transfer with this ticket is complete and checked. bytes and size are the payload. */
    THRONG_EVENT_TRANSFER_DONE = 14,
    /** code is a throng_transfer_failure. For a download, bytes and size are what had arrived, from which another can resume. */
    THRONG_EVENT_TRANSFER_FAILED = 15,
    /** The server has sent the client to another world, and the client has started to connect there. */
    THRONG_EVENT_TRAVEL = 16,
    /** The other world has not let the client in. code is a throng_reason, and text has the detail. */
    THRONG_EVENT_TRAVEL_REFUSED = 17
} throng_event_kind;

/** An event, and all that it points to, lasts until the callback returns. Later releases may add kinds. */
typedef struct throng_event {
    throng_event_kind kind;
    /** The index of the actor's type, or -1. */
    int32_t type;
    /** The index of a property or an RPC in that type, or -1. */
    int32_t member;
    int32_t code;
    int32_t previous_code;
    uint32_t ticket;
    uint32_t connection;
    uint32_t size;
    throng_id actor;
    double seconds;
    const throng_value *value;
    const char *text;
    const uint8_t *bytes;
} throng_event;

/**
 * Is called only from throng_receive(), throng_update() and throng_close(). It may use any function but the first two of
 * those and throng_destroy(). It must return normally, so catch C++ exceptions inside it.
 */
typedef void throng_event_fn(throng_client *client, const throng_event *event, void *user);

/* ---------------------------------------------------------------- A client's life */

/** Memory hooks. allocate returns null, or memory that suits any type. release is told the size that was asked for. */
typedef struct throng_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} throng_allocator;

/** The cryptography that a client needs. A function returns false, or null, if it fails. */
typedef struct throng_crypto {
    /** Fills out from a secure random source. */
    bool (*random)(void *user, uint8_t *out, size_t size);
    /** Writes 32 bytes. */
    bool (*sha256)(void *user, const uint8_t *data, size_t size, uint8_t *out);
    /** Takes a key of 32 bytes, and writes 32 bytes. */
    bool (*hmac_sha256)(void *user, const uint8_t *key, const uint8_t *data, size_t size, uint8_t *out);
    /** Prepares an AES-128-GCM key from 16 bytes. A key is used only to seal, or only to open. */
    void *(*create_key)(void *user, const uint8_t *bytes);
    void (*destroy_key)(void *user, void *key);
    /** Takes a nonce of 12 bytes. Writes size bytes of ciphertext, and then a tag of 16. size may be 0. */
    bool (*seal)(void *user, void *key, const uint8_t *nonce, const uint8_t *associated, size_t associated_size,
                 const uint8_t *plain, size_t size, uint8_t *out);
    /** Reads size bytes of ciphertext and then the tag, and writes size bytes. Returns false if the tag is wrong. */
    bool (*open)(void *user, void *key, const uint8_t *nonce, const uint8_t *associated, size_t associated_size,
                 const uint8_t *sealed, size_t size, uint8_t *out);
    void *user;
} throng_crypto;

/** Returns the cryptography that the library was built with, or null if it was built with THRONG_CRYPTO=none. */
THRONG_API const throng_crypto *throng_default_crypto(void);

/** No datagram in either direction is longer than this. */
#define THRONG_MAX_DATAGRAM 1200

/** Sends one datagram to a gateway, which is named as "host:port". It may drop the datagram, and must not use the client. */
typedef struct throng_transport {
    void (*send)(void *user, const char *gateway, const uint8_t *datagram, size_t size);
    void *user;
} throng_transport;

/** Zero it, and set what you need. The client copies everything that it points to. */
typedef struct throng_config {
    /** The connect token from the game's backend. White space around it is ignored. */
    const char *token;
    /** The game's version, in up to 128 bytes, which the server's admit sees. It may be null. */
    const char *version;
    /** The types that the game was built with, from `throng generate`. Without them, the client takes the server's. */
    const uint8_t *types;
    size_t types_size;
    throng_event_fn *on_event;
    void *user;
    /** throng_udp_connect() supplies this. */
    throng_transport transport;
    /** The default is throng_default_crypto(). */
    const throng_crypto *crypto;
    /** The default is malloc and free. */
    throng_allocator allocator;
    /** The client never holds more bytes than this, whatever it is sent. It ends with THRONG_REASON_OVERFLOW instead. The default
     * is 256 MiB. */
    size_t max_memory;
} throng_config;

/**
 * Makes a client, which starts to connect at the first throng_update(). now is the time on any steady clock.
 * On failure it returns null, and describes the cause in error, unless error_size is 0.
 */
THRONG_API throng_client *throng_create(const throng_config *config, double now, char *error, size_t error_size);

/** Gives the client a datagram that has arrived from any address. It applies the datagram, and runs the events. */
THRONG_API void throng_receive(throng_client *client, const uint8_t *datagram, size_t size, double now);

/** Advances the client's time, runs what is due, and sends. Call it once a frame, after the frame's datagrams. */
THRONG_API void throng_update(throng_client *client, double now);

/** Sends the frame's moves, writes and calls, which would otherwise wait for the next update. */
THRONG_API void throng_flush(throng_client *client);

/**
 * Keeps the connection open, for up to five minutes, while the game is too busy to update, as when it loads a map. Call
 * it about once a second, from any thread that has the client to itself. It runs no event, and does nothing while updates come.
 */
THRONG_API void throng_keep_alive(throng_client *client, double now);

/** Leaves the world. Every actor ends play, and the state becomes THRONG_DISCONNECTED. In a callback, that happens once the
 * callback has returned. */
THRONG_API void throng_close(throng_client *client);

/** Leaves the world if need be, without running any event, and frees the client. It accepts null. */
THRONG_API void throng_destroy(throng_client *client);

THRONG_API throng_state throng_get_state(const throng_client *client);
THRONG_API bool throng_is_reconnecting(const throng_client *client);
THRONG_API bool throng_is_travelling(const throng_client *client);
/* These two apply once the state is THRONG_DISCONNECTED. */
THRONG_API throng_reason throng_disconnect_reason(const throng_client *client);
THRONG_API const char *throng_disconnect_detail(const throng_client *client);

/** The server's id for this connection, or 0 until the state is THRONG_PLAYING. */
THRONG_API uint32_t throng_connection_id(const throng_client *client);
/** An estimate of the server's game time, as of the last update. It goes back only on travel. */
THRONG_API double throng_time(const throng_client *client);
/** The newest tick that has arrived. */
THRONG_API uint32_t throng_tick(const throng_client *client);
/** The server's ticks a second, or 0 until the client has been admitted. */
THRONG_API uint32_t throng_tick_rate(const throng_client *client);

/** The loss and the rates are toward the client, and cover the last whole second. */
typedef struct throng_stats {
    double round_trip_ms;
    /** The share of the gateway's packets that did not arrive, from 0 to 1. */
    double loss;
    double foreground_kbps;
    double midground_kbps;
    double background_kbps;
    double event_kbps;
    double total_kbps;
    /** What the client holds from its allocator now, and the most that it has ever held. */
    uint64_t memory_bytes;
    uint64_t peak_memory_bytes;
    /** The calls that were skipped because the game's version cannot hold their argument. */
    uint64_t calls_invalid;
    /** The reliable calls and other messages that the engine has yet to acknowledge. */
    uint64_t unacknowledged_messages;
    /** How often the server has reported that this client may have missed reliable multicasts. */
    uint64_t multicast_gaps;
} throng_stats;

THRONG_API void throng_get_stats(const throng_client *client, throng_stats *out);

/* ---------------------------------------------------------------- Actors and their properties */

typedef struct throng_actor_info {
    int32_t type;
    throng_level level;
    /** What the actor rides on, if the client holds that. */
    throng_id parent;
    /** The connections that have authority and that own it, or 0. The server says so only for a pinned actor. */
    uint32_t authority_connection;
    uint32_t owner_connection;
    /** Changes with each teleport, which tells a game when to reset a camera or a trail. */
    int32_t teleports;
    bool has_authority;
    bool is_owned;
    /** Whether it walks on its parent, instead of sitting in a seat. */
    bool is_on_base;
    /** Whether this client drives it, and it shows the prediction. */
    bool is_predicted;
} throng_actor_info;

/** Lists every actor in no set order. An index is valid until an actor is next spawned or destroyed. */
THRONG_API uint32_t throng_actor_count(const throng_client *client);
THRONG_API throng_id throng_actor_at(const throng_client *client, uint32_t index);

THRONG_API bool throng_exists(const throng_client *client, throng_id actor);
/** Returns the index of an actor's type, or -1 if the client does not hold the actor. */
THRONG_API int32_t throng_type_of(const throng_client *client, throng_id actor);
THRONG_API throng_result throng_get_info(throng_client *client, throng_id actor, throng_actor_info *out);

/** Returns the oldest actor under this client's authority that has this type, or any type for -1. */
THRONG_API throng_id throng_own_actor(const throng_client *client, int32_t type);
/** Returns the start-up actor with this name in a loaded sublevel. The sublevel "" is the game's level itself, and null is any.
 */
THRONG_API throng_id throng_startup_actor(throng_client *client, const char *sublevel, const char *name);

/* An actor has one pointer for the game's own use, which starts as null. */
THRONG_API throng_result throng_set_user_data(throng_client *client, throng_id actor, void *data);
THRONG_API void *throng_user_data(const throng_client *client, throng_id actor);

/**
 * Reads a property other than a movement. One that has never been sent reads as its shape's empty value: the number
 * nearest to 0, the first constant, no text, no elements or no actor.
 */
THRONG_API throng_result throng_get(throng_client *client, throng_id actor, int32_t property, throng_value *out);

/** Whether the server is keeping the property up to date here. That depends on the actor's level, and on the property's
 * condition. It does not detect a value for a group that this client is not in. */
THRONG_API bool throng_is_current(throng_client *client, throng_id actor, int32_t property);

/** Writes a property that has client authority, or in a drive's step a predicted one. An array or a map is written whole. */
THRONG_API throng_result throng_set(throng_client *client, throng_id actor, int32_t property, const throng_value *value);

/** Turns THRONG_EVENT_CHANGE on or off for a property. It starts on for all but a movement and its parts. */
THRONG_API throng_result throng_watch(throng_client *client, int32_t type, int32_t property, bool is_watched);

/** During THRONG_EVENT_CHANGE, reads the value that the property had before. */
THRONG_API throng_result throng_previous(throng_client *client, throng_value *out);

/** changed holds indices into the new array or map, and removed holds indices into the previous one. Both are scratch memory. */
typedef struct throng_edits {
    const uint32_t *changed;
    const uint32_t *removed;
    uint32_t changed_count;
    uint32_t removed_count;
} throng_edits;

/** During THRONG_EVENT_CHANGE of an array or a map, says which elements are new or changed, and which have gone. */
THRONG_API throng_result throng_get_edits(throng_client *client, throng_edits *out);

/* ---------------------------------------------------------------- Calls */

/**
 * Calls an RPC. If ticket is not null, it gets the number by which an answer or a refusal will name the call.
 * A call that has an answer gets exactly one of those events. Any other reliable call gets an event only if it is refused.
 */
THRONG_API throng_result throng_call(throng_client *client, throng_id actor, int32_t rpc, const throng_value *argument,
                                     uint32_t *ticket);

/** The same, for lag compensation: view_time is the game time at which the player saw the target, from throng_shown_time(). */
THRONG_API throng_result throng_call_at(throng_client *client, throng_id actor, int32_t rpc, const throng_value *argument,
                                        double view_time, uint32_t *ticket);

/* ---------------------------------------------------------------- Movement */

typedef struct throng_point {
    double x, y, z;
} throng_point;

/** A yaw of 0 faces +x, and 90 faces +y. A positive pitch looks up, and a positive roll lifts the left side. */
typedef struct throng_pose {
    double x, y, z, yaw, pitch, roll;
} throng_pose;

/** Reads the newest pose in the world, without smoothing. */
THRONG_API throng_result throng_get_pose(throng_client *client, throng_id actor, throng_pose *out);
/** Reads the newest pose relative to the actor's parent, or to the world if it has none. */
THRONG_API throng_result throng_get_local_pose(throng_client *client, throng_id actor, throng_pose *out);

/*
 * These need client authority over the movement, or a drive's step. An actor in a seat ignores them. Move on every
 * frame, after the update: the move counts as made at the update's time.
 */
THRONG_API throng_result throng_move(throng_client *client, throng_id actor, const throng_pose *pose);
THRONG_API throng_result throng_move_local(throng_client *client, throng_id actor, const throng_pose *pose);
/** Moves in one jump, and steps off any base. */
THRONG_API throng_result throng_teleport(throng_client *client, throng_id actor, const throng_pose *pose);
/** Puts the actor on a base without moving it, unless it is already there. The server undoes a step onto a base that is not
 * walkable. */
THRONG_API throng_result throng_step_onto(throng_client *client, throng_id actor, throng_id base);
THRONG_API throng_result throng_step_off(throng_client *client, throng_id actor);

/**
 * Predicts an actor that has a drive, whenever this client is its driver. idle is the input while the game gives none.
 * Call it once for an actor. Each THRONG_EVENT_STEP must then do what the server's step does, with throng_move() and
 * throng_set().
 */
THRONG_API throng_result throng_drive(throng_client *client, throng_id actor, const throng_value *idle);
/** Sets the input for the coming ticks. */
THRONG_API throng_result throng_steer(throng_client *client, throng_id actor, const throng_value *input);

/* ---------------------------------------------------------------- Smoothing */

/** The floats that throng_crowd_fill() writes for each actor: x, y, z, yaw, pitch and roll. */
#define THRONG_POSE_FLOATS 6

/**
 * The crowd is every actor that has movement. These arrays give each one's id and the index of its type, in the order of
 * a fill. They last until an actor is next spawned or destroyed.
 */
THRONG_API uint32_t throng_crowd_count(const throng_client *client);
THRONG_API const throng_id *throng_crowd_actors(const throng_client *client);
THRONG_API const int32_t *throng_crowd_types(const throng_client *client);

/**
 * Writes the whole crowd's smoothed poses at a time, which is usually throng_time(). poses has room for capacity actors.
 * Positions are relative to origin, which may be null. A float is precise to a millimetre only within 8 km, so in a
 * larger world pass a point near the camera. Smoothing costs nothing until this or throng_smoothed_pose() is first used.
 */
THRONG_API throng_result throng_crowd_fill(throng_client *client, double time, const throng_point *origin, float *poses,
                                           uint32_t capacity);

THRONG_API throng_result throng_smoothed_pose(throng_client *client, throng_id actor, double time, throng_pose *out);
/** Gives the past game time that an actor's smoothed pose shows. */
THRONG_API throng_result throng_shown_time(throng_client *client, throng_id actor, double time, double *out);

/* ---------------------------------------------------------------- Axes and units of game engines */

typedef enum throng_axes {
    /** Centimetres, with x forward, y to the right and z up. */
    THRONG_AXES_UNREAL = 0,
    /** Metres, with x to the right, y up and z forward. */
    THRONG_AXES_UNITY = 1,
    /** Metres, with x to the right, y up and z backward. */
    THRONG_AXES_GODOT = 2
} throng_axes;

/** A position, and a rotation as a unit quaternion, in an engine's axes and units. */
typedef struct throng_transform {
    double x, y, z, qx, qy, qz, qw;
} throng_transform;

/** The floats that throng_poses_to_engine() writes for each actor, in the order of throng_transform. */
#define THRONG_TRANSFORM_FLOATS 7

THRONG_API void throng_to_engine(throng_axes axes, const throng_pose *pose, throng_transform *out);
THRONG_API void throng_from_engine(throng_axes axes, const throng_transform *transform, throng_pose *out);
/** Converts the poses of a fill. The two arrays must not overlap. */
THRONG_API void throng_poses_to_engine(throng_axes axes, const float *poses, uint32_t count, float *transforms);

/* ---------------------------------------------------------------- Focus */

#define THRONG_MAX_PINS 16

/** Ranks actors by their distance from a point, as for a free camera. It can be called on every frame. */
THRONG_API throng_result throng_view_from(throng_client *client, const throng_point *point);
/** Ranks from an actor, until that is destroyed. THRONG_NO_ACTOR goes back to the player's own actor. */
THRONG_API throng_result throng_follow(throng_client *client, throng_id actor);
/** Holds an actor in the foreground at any distance, or releases it. */
THRONG_API throng_result throng_pin(throng_client *client, throng_id actor, bool is_pinned);

/* ---------------------------------------------------------------- Transfers */

#define THRONG_MAX_PAYLOAD (64u << 20)

/** Names a payload, and lets its receiver check it. */
typedef struct throng_payload_id {
    uint8_t sha256[32];
    uint32_t size;
} throng_payload_id;

THRONG_API throng_result throng_hash_payload(throng_client *client, const uint8_t *bytes, size_t size, throng_payload_id *out);
/* A game passes an id in a call, as the record PayloadId. These two convert it. */
THRONG_API throng_result throng_payload_id_from_value(throng_client *client, const throng_value *value, throng_payload_id *out);
THRONG_API throng_result throng_payload_id_to_value(throng_client *client, const throng_payload_id *id, throng_value *out);

/** Offers a copy of a payload to the server. Bytes flow once the server has asked for it. id and ticket may be null. */
THRONG_API throng_result throng_upload(throng_client *client, const uint8_t *bytes, size_t size, throng_payload_id *id,
                                       uint32_t *ticket);

/**
 * Asks the server for a payload, and allocates room for all of it. To resume, pass what a failed download had as start,
 * and otherwise null and 0. chunk_bytes is from 128 to 32,768, or 0 for the world's setting. ticket may be null.
 */
THRONG_API throng_result throng_download(throng_client *client, const throng_payload_id *id, const uint8_t *start,
                                         size_t start_size, uint32_t chunk_bytes, uint32_t *ticket);

/** Fails a transfer at both ends. Its event comes in the next update. */
THRONG_API throng_result throng_cancel_transfer(throng_client *client, uint32_t ticket);

/* ---------------------------------------------------------------- UDP, for POSIX and Windows */

/** A client with its sockets and a clock. */
typedef struct throng_udp throng_udp;

/** As throng_create(), but it supplies the transport. Looking up a gateway's host name may block. A numeric address never does.
 */
THRONG_API throng_udp *throng_udp_connect(const throng_config *config, char *error, size_t error_size);
THRONG_API throng_client *throng_udp_client(const throng_udp *udp);
/** Receives what has arrived, and updates the client. Call it once a frame. It does not wait for datagrams. */
THRONG_API void throng_udp_poll(throng_udp *udp);
/** Calls throng_keep_alive() with this layer's clock. */
THRONG_API void throng_udp_keep_alive(throng_udp *udp);
/** Destroys the client, and closes the sockets. It accepts null. */
THRONG_API void throng_udp_destroy(throng_udp *udp);

#ifdef __cplusplus
}
#endif

#endif
