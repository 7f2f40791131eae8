/* The actors that a client holds, and which level's values each shows. */
#ifndef THRONG_ACTORS_H
#define THRONG_ACTORS_H

#include "world/storage.h"

enum { THR_NONE = -1 };
enum { THR_HAS_AUTHORITY = 1, THR_IS_OWNED = 2 };

/** What few actors have. Each is null until it is needed. */
typedef struct thr_extras {
    thr_overlay *local;
    thr_overlay *predicted;
    struct thr_authored *authored;
    struct thr_drive *drive;
    struct thr_kept *kept;
    struct thr_ride *ride;
} thr_extras;

/** A callback cannot destroy an actor, so a pointer to one stays valid across a callback. */
typedef struct thr_actor {
    void *user_data;
    uint32_t authority_connection;
    uint32_t owner_connection;
    /* Its places in the list of actors, and among the changes that await their events. */
    uint32_t index;
    int32_t change_index;
    int16_t channels[THR_LEVELS];
    bool has_authority;
    bool is_owned;

    /* Showing a row reads the fields from here on, and the row that follows them. */
    throng_id id;
    const thr_type *type;
    /** What the network has sent. The values follow this struct, unless the actor has been given a new type. */
    thr_values values;
    /** Most actors share one that is empty. */
    const thr_extras *extras;
    /** The tick of the shown fields that each level adds. */
    int32_t ticks[THR_LEVELS];
    int32_t crowd_index;
    uint8_t level;
    bool has_begun;
    /* After a change of gateway, the new one has yet to confirm that the actor exists, or that this client owns it. */
    bool is_unseen;
    bool is_doubted;
    /** Of its block of memory. */
    uint32_t size;
} thr_actor;

typedef THR_LIST(thr_actor *) thr_actor_list;

typedef struct thr_actors {
    /** The shared actors and then the private ones, by slot. Each list's capacity is its length. */
    thr_actor_list slots[2];
    thr_actor_list all;
    /** These exist only for the calls of the present batch. They have no slot, since another actor may be in it. */
    thr_actor_list departed;
} thr_actors;

thr_actor *thr_actor_in(const throng_client *client, uint32_t slot);
thr_actor *thr_find(const throng_client *client, throng_id id);
/** Finds an actor for a function of the API, and sets the error if the client does not hold it. */
thr_actor *thr_require(throng_client *client, throng_id id);

/** Destroys whatever is in its slot first. Returns null if the connection must end. Its event waits for thr_announce(). */
thr_actor *thr_spawn(throng_client *client, throng_id id, const thr_type *type, throng_level level, bool is_departed);
void thr_destroy(throng_client *client, thr_actor *actor);
/** Destroys every actor for which a test holds. A null test takes them all. */
void thr_destroy_all(throng_client *client, bool (*is_doomed)(const throng_client *, const thr_actor *));
void thr_actors_free(throng_client *client);
/** Removes an actor from a list, if it is there, and keeps the order of the others. */
void thr_unlist(thr_actor_list *list, const thr_actor *actor);

/** Gives an actor extras of its own, unless it has them. Returns false if memory has run out. */
bool thr_add_extras(throng_client *client, thr_actor *actor);

/** Returns an actor's extras for writing. They must be its own. */
static inline thr_extras *thr_own_extras(thr_actor *actor) {
    return (thr_extras *)actor->extras;
}

/* The client's thr_row_sink. */
void thr_expect_rows(void *user, const uint32_t *slots, uint32_t count);
bool thr_show_row(void *user, throng_id id, const thr_type *type, throng_level level, int32_t tick, const uint32_t *row);
/** Shows an actor's deferred row, if it has one. Call it before reading the movement in the actor's values. */
void thr_catch_up(const throng_client *client, const thr_actor *actor);
void thr_catch_up_all(const throng_client *client);
/** The channel is THR_NONE to close it. */
void thr_set_channel(throng_client *client, thr_actor *actor, throng_level level, int32_t channel);
void thr_set_role(throng_client *client, thr_actor *actor, uint32_t flags);

/** The values in which the game sees a property. */
static inline thr_values thr_seen(const thr_actor *actor, const thr_property *property) {
    size_t index = thr_index_of(actor->type, property);
    if (actor->extras->predicted && actor->extras->predicted->has[index]) return actor->extras->predicted->values;
    return actor->extras->local && actor->extras->local->has[index] ? actor->extras->local->values : actor->values;
}

/** The field of an int that the game sees, or 0 for a null property. */
static inline uint32_t thr_seen_field(const thr_actor *actor, const thr_property *property) {
    return property ? thr_seen(actor, property).row[property->place] : 0;
}

static inline bool thr_is_hidden(const thr_actor *actor, const thr_property *property) {
    return property->condition == (actor->is_owned ? THR_SKIP_OWNER : THR_OWNER_ONLY);
}

#endif
