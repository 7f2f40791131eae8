/* What each of a game's moves does to an actor's movement. */
#include "client.h"

#include "base/maths.h"

enum { TELEPORT_COUNTS = 31 };

typedef struct move {
    /** Relative to the parent, if there is one. */
    thr_pose pose;
    uint32_t key;
    bool is_teleport;
    /** For a step on or off: the game time at which this client is seeing the base. */
    double base_time;
} move;

static throng_result find_mover(throng_client *client, throng_id id, thr_actor **out) {
    throng_result result = thr_require_movement(client, id, out);
    if (result != THRONG_OK) return result;
    return thr_may_write(client, *out, (*out)->type->movement) ? THRONG_OK : THRONG_ERROR_NOT_ALLOWED;
}

/** Angles that the type lacks are ignored. */
static throng_result to_fields(throng_client *client, const thr_type *type, const thr_pose *pose, uint32_t *fields) {
    static const char names[][6] = {"x", "y", "z", "yaw", "pitch", "roll"};
    double units_per_metre = client->world.description->units_per_metre;
    for (uint32_t axis = 0; axis < type->movement_fields && axis < THR_AXES; axis++) {
        double value = pose->at[axis];
        if (!isfinite(value))
            return THR_FAIL(client, THRONG_ERROR_ARGUMENT, "the %s of %s is %g; use a finite number", names[axis], type->name,
                            value);
        double units =
            thr_floor((axis < THR_YAW ? value * units_per_metre : (value / 360 - thr_floor(value / 360)) * 65536) + 0.5);
        if (fabs(units) >= 0x1p30) {
            return THR_FAIL(client, THRONG_ERROR_VALUE, "the %s of %s is %g; stay within %g m of the origin", names[axis],
                            type->name, value, 0x1p30 / units_per_metre);
        }
        fields[axis] = (uint32_t)(int32_t)units & (axis < THR_YAW ? UINT32_MAX : UINT16_MAX);
    }
    return THRONG_OK;
}

static throng_result store(throng_client *client, thr_actor *actor, const move *m) {
    const thr_type *type = actor->type;
    uint32_t fields[THR_AXES] = {0};
    throng_result result = to_fields(client, type, &m->pose, fields);
    if (result != THRONG_OK || thr_is_seated(actor)) return result;
    bool was_local = thr_overlay_has(actor->extras->local, type, type->movement);
    bool changes_parent = m->key != thr_parent_key(actor);
    if (changes_parent) thr_hold_pose(client, actor);
    thr_overlay *overlay = thr_overlay_for(client, actor, type->movement);
    if (!overlay) return thr_fail_memory(client);

    uint32_t *row = overlay->values.row;
    bool is_new = !was_local || changes_parent || m->is_teleport || memcmp(row, fields, sizeof *row * type->movement_fields) != 0;
    memcpy(row, fields, sizeof *row * type->movement_fields);
    memcpy(overlay->position, m->pose.at, sizeof overlay->position);
    if (type->parent) row[type->parent->place] = m->key;
    if (type->teleports && m->is_teleport) row[type->teleports->place] = (row[type->teleports->place] + 1) % TELEPORT_COUNTS;
    thr_classify(client, actor);
    thr_note_write(client, actor, type->movement);
    thr_note_write(client, actor, type->parent);
    thr_note_write(client, actor, type->teleports);
    if (is_new && overlay == actor->extras->local) thr_writes_note_move(client, actor, changes_parent ? &m->base_time : NULL);
    return THRONG_OK;
}

/** Puts an actor at a pose in the world, on the base with this key, or on none. */
static throng_result place(throng_client *client, thr_actor *actor, thr_pose pose, uint32_t key, bool is_teleport) {
    for (uint32_t axis = actor->type->movement_fields; axis < THR_AXES; axis++) pose.at[axis] = 0;
    move m = {pose, key, is_teleport, 0};
    if (key == 0 && thr_parent_key(actor) == 0) return store(client, actor, &m);
    uint32_t fields[THR_AXES];
    throng_result result = to_fields(client, actor->type, &pose, fields);
    if (result != THRONG_OK) return result;
    thr_pose base;
    bool has_base = thr_base_pose(client, actor, key != 0 ? key : thr_parent_key(actor), &base, &m.base_time);
    /* Until its base has arrived, an actor stays where it is. */
    if (key != 0 && !has_base) return THRONG_OK;
    if (key != 0) thr_to_local(&m.pose, actor->type->movement_fields - THR_YAW, &base);
    return store(client, actor, &m);
}

throng_result throng_move(throng_client *client, throng_id actor, const throng_pose *pose) {
    thr_actor *found;
    throng_result result = pose ? find_mover(client, actor, &found) : thr_fail_null(client, "pose");
    return result == THRONG_OK ? place(client, found, thr_pose_of(pose), thr_parent_key(found), false) : result;
}

throng_result throng_move_local(throng_client *client, throng_id actor, const throng_pose *pose) {
    thr_actor *found;
    throng_result result = pose ? find_mover(client, actor, &found) : thr_fail_null(client, "pose");
    return result == THRONG_OK ? store(client, found, &(move){.pose = thr_pose_of(pose), .key = thr_parent_key(found)}) : result;
}

throng_result throng_teleport(throng_client *client, throng_id actor, const throng_pose *pose) {
    thr_actor *found;
    throng_result result = pose ? find_mover(client, actor, &found) : thr_fail_null(client, "pose");
    return result == THRONG_OK ? place(client, found, thr_pose_of(pose), 0, true) : result;
}

throng_result throng_step_onto(throng_client *client, throng_id actor, throng_id base) {
    thr_actor *found;
    thr_actor *parent;
    throng_result result = find_mover(client, actor, &found);
    if (result == THRONG_OK) result = thr_require_movement(client, base, &parent);
    if (result != THRONG_OK) return result;
    if (!found->type->parent)
        return THR_FAIL(client, THRONG_ERROR_NOT_ALLOWED, "%s cannot ride; declare its movement with attachable()",
                        found->type->name);
    uint32_t key = thr_key_of(base) | THR_WALKING;
    if (key == thr_parent_key(found)) return THRONG_OK;
    if (!thr_parent_of(client, found, key))
        return THR_FAIL(client, THRONG_ERROR_ARGUMENT, "%s cannot step onto itself, or onto what it carries", found->type->name);
    return place(client, found, thr_newest_pose(client, found), key, false);
}

throng_result throng_step_off(throng_client *client, throng_id actor) {
    thr_actor *found;
    throng_result result = find_mover(client, actor, &found);
    return result == THRONG_OK && thr_parent_key(found) != 0 ? place(client, found, thr_newest_pose(client, found), 0, false)
                                                             : result;
}
