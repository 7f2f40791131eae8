/* Gives the C# tests the C compiler's layout of each struct, and native hooks that count their use. */
#include <stdlib.h>
#include <throng.h>

typedef struct layout {
    /** The C# struct's name, or the name of a field of the struct before it. */
    const char *name;
    /** -1 for a struct. */
    int32_t offset;
    int32_t size;
} layout;

/* clang-format off */
#define WHOLE(name) {#name, -1, sizeof(STRUCT)}
#define FIELD(name) {#name, offsetof(STRUCT, name), sizeof(((STRUCT *)0)->name)}

static const layout layouts[] = {
#define STRUCT throng_value
    WHOLE(NativeValue),
    FIELD(kind), FIELD(count), FIELD(as.integer), FIELD(as.number), FIELD(as.bytes), FIELD(as.items), FIELD(as.actor),
    FIELD(as.component.name_hash), FIELD(as.uuid.high), FIELD(as.uuid.low),
#undef STRUCT
#define STRUCT throng_shape
    WHOLE(NativeShape),
    FIELD(kind), FIELD(min), FIELD(max), FIELD(name_count), FIELD(step), FIELD(names), FIELD(parts),
#undef STRUCT
#define STRUCT throng_property
    WHOLE(NativeProperty),
    FIELD(name), FIELD(shape), FIELD(level), FIELD(has_client_authority), FIELD(is_on_server),
#undef STRUCT
#define STRUCT throng_rpc
    WHOLE(NativeRpc),
    FIELD(name), FIELD(argument), FIELD(answer), FIELD(is_callable), FIELD(is_reliable), FIELD(is_on_server),
#undef STRUCT
#define STRUCT throng_type
    WHOLE(NativeType),
    FIELD(name), FIELD(properties), FIELD(rpcs), FIELD(drive_input), FIELD(property_count), FIELD(rpc_count),
    FIELD(has_movement), FIELD(is_on_server),
#undef STRUCT
#define STRUCT throng_event
    WHOLE(NativeEvent),
    FIELD(kind), FIELD(type), FIELD(member), FIELD(code), FIELD(previous_code), FIELD(ticket), FIELD(connection),
    FIELD(size), FIELD(actor), FIELD(seconds), FIELD(value), FIELD(text), FIELD(bytes),
#undef STRUCT
#define STRUCT throng_allocator
    WHOLE(NativeAllocator),
    FIELD(allocate), FIELD(release), FIELD(user),
#undef STRUCT
#define STRUCT throng_transport
    WHOLE(NativeTransport),
    FIELD(send), FIELD(user),
#undef STRUCT
#define STRUCT throng_config
    WHOLE(NativeConfig),
    FIELD(token), FIELD(version), FIELD(types), FIELD(types_size), FIELD(on_event), FIELD(user), FIELD(transport),
    FIELD(crypto), FIELD(allocator), FIELD(max_memory),
#undef STRUCT
#define STRUCT throng_actor_info
    WHOLE(NativeActorInfo),
    FIELD(type), FIELD(level), FIELD(parent), FIELD(authority_connection), FIELD(owner_connection), FIELD(teleports),
    FIELD(has_authority), FIELD(is_owned), FIELD(is_on_base), FIELD(is_predicted),
#undef STRUCT
#define STRUCT throng_edits
    WHOLE(NativeEdits),
    FIELD(changed), FIELD(removed), FIELD(changed_count), FIELD(removed_count),
#undef STRUCT
#define STRUCT throng_payload_id
    WHOLE(NativePayloadId),
    FIELD(sha256), FIELD(size),
#undef STRUCT
#define STRUCT throng_stats
    WHOLE(ClientStats),
    FIELD(round_trip_ms), FIELD(loss), FIELD(foreground_kbps), FIELD(midground_kbps), FIELD(background_kbps),
    FIELD(event_kbps), FIELD(total_kbps), FIELD(memory_bytes), FIELD(peak_memory_bytes), FIELD(calls_invalid),
    FIELD(unacknowledged_messages), FIELD(multicast_gaps),
#undef STRUCT
#define STRUCT throng_point
    WHOLE(WorldPoint),
    FIELD(x), FIELD(y), FIELD(z),
#undef STRUCT
#define STRUCT throng_pose
    WHOLE(ActorPose),
    FIELD(x), FIELD(y), FIELD(z), FIELD(yaw), FIELD(pitch), FIELD(roll),
#undef STRUCT
#define STRUCT throng_transform
    WHOLE(EngineTransform),
    FIELD(x), FIELD(y), FIELD(z), FIELD(qx), FIELD(qy), FIELD(qz), FIELD(qw),
#undef STRUCT
    {NULL, 0, 0},
};
/* clang-format on */

const layout *probe_layouts(void) {
    return layouts;
}

static int64_t held_bytes;
static int64_t random_calls;

static void *allocate(void *user, size_t size) {
    *(int64_t *)user += (int64_t)size;
    return malloc(size);
}

static void release(void *user, void *memory, size_t size) {
    *(int64_t *)user -= (int64_t)size;
    free(memory);
}

const throng_allocator *probe_allocator(void) {
    static const throng_allocator allocator = {allocate, release, &held_bytes};
    return &allocator;
}

int64_t probe_held_bytes(void) {
    return held_bytes;
}

static bool counted_random(void *user, uint8_t *out, size_t size) {
    random_calls++;
    return throng_default_crypto()->random(user, out, size);
}

const throng_crypto *probe_crypto(void) {
    static throng_crypto crypto;
    crypto = *throng_default_crypto();
    crypto.random = counted_random;
    return &crypto;
}

int64_t probe_random_calls(void) {
    return random_calls;
}
