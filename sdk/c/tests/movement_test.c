/* Moves, riders, drives, and the axes of game engines. */
#include "rig/stage.h"

static throng_pose pose_of(rig *r, uint32_t slot) {
    throng_pose pose;
    CHECK_OK(r, throng_get_pose(r->client, id_of(slot), &pose));
    return pose;
}

#define CHECK_AT(r, slot, x_, y_, yaw_)                                                                                          \
    (CHECK_NEAR(pose_of(r, slot).x, x_, 0.006), CHECK_NEAR(pose_of(r, slot).y, y_, 0.006),                                       \
     CHECK_NEAR(pose_of(r, slot).yaw, yaw_, 0.01))

/** The parts of a write of a pawn's movement. */
typedef struct sent_move {
    uint32_t count;
    int32_t x;
    uint32_t teleports;
    int64_t parent;
    uint32_t stamp;
    bool is_chosen;
} sent_move;

static void note_move(rig *r, thr_bunch_kind kind, thr_bytes bytes) {
    sent_move *move = r->user;
    thr_reader reader = thr_reader_of(bytes);
    if (kind != THR_TO_ENGINE) return;
    thr_take(&reader, 3);
    move->count = thr_varint(&reader);
    thr_varint(&reader);
    CHECK(thr_bit(&reader));
    move->x = (int32_t)thr_bits64(&reader);
    thr_bits(&reader, 32);
    thr_bits(&reader, 16);
    CHECK(thr_bit(&reader));
    move->teleports = thr_bits(&reader, 5);
    move->parent = thr_bit(&reader) ? (int64_t)thr_bits(&reader, 30) : -1;
    CHECK_EQUAL(thr_bits(&reader, SCORES - PARENT), 0);
    move->stamp = thr_bits(&reader, 15);
    move->is_chosen = thr_bit(&reader);
    thr_bits(&reader, move->is_chosen ? 8 : 0);
    thr_bits(&reader, move->parent >= 0 ? 32 : 0);
    CHECK(!reader.error && 8 * reader.size - reader.position < 8);
}

static void join_and_note(rig *r, sent_move *move) {
    stage_join(r);
    r->on_sent = note_move;
    r->user = move;
}

static void walk(rig *r, int frames, double seconds) {
    for (int frame = 0; frame < frames; frame++) {
        rig_frame(r, seconds);
        CHECK_OK(r, throng_move(r->client, id_of(ME), &(throng_pose){.x = pose_of(r, ME).x + 0.013}));
        throng_flush(r->client);
    }
}

TEST(a_fast_game_sends_one_move_a_tick_just_before_the_deadline) {
    rig r;
    sent_move move = {0};
    join_and_note(&r, &move);
    walk(&r, 240, 1.0 / 240);
    uint32_t deadline = thr_low_bits(4000 * (r.now - 0.02));
    thr_put(thr_restart(&r.out), THR_MOVE_DEADLINE << 16 | (uint64_t)deadline << 24, 39);
    rig_bunch(&r, THR_FROM_ENGINE, thr_written(&r.out));
    walk(&r, 24, 1.0 / 240);
    uint32_t before = move.count;
    walk(&r, 240, 1.0 / 240);
    CHECK_EQUAL(move.count - before, 30);
    CHECK(move.is_chosen);
    double early = fmod(((deadline - move.stamp) & 32767) / 4000.0 - 32768 / 4000.0, 1.0 / 30) + 1.0 / 30;
    CHECK_NEAR(early, 1.0 / 480, 1.0 / 480 + 0.0005);

    rig_wait(&r, 0.2);
    CHECK_EQUAL(move.x, lround(504 * 1.3));
    before = move.count;
    rig_wait(&r, 1);
    CHECK_EQUAL(move.count, before);
    rig_finish(&r);
}

TEST(a_lost_move_is_repeated_with_its_stamp) {
    rig r;
    sent_move move = {0};
    join_and_note(&r, &move);
    r.loss_percent = 100;
    uint32_t stamp = thr_low_bits(4000 * r.now) % 32768;
    CHECK_OK(&r, throng_teleport(r.client, id_of(ME), &(throng_pose){.x = 70}));
    rig_wait(&r, 0.5);
    r.loss_percent = 0;
    rig_wait(&r, 0.1);
    CHECK(move.x == 7000 && move.teleports == 1 && move.stamp == stamp && move.count > 5 && !move.is_chosen);
    CHECK_REFUSED(&r, throng_move(r.client, id_of(ME), &(throng_pose){.yaw = INFINITY}), THRONG_ERROR_ARGUMENT,
                  "the yaw of Pawn is inf");
    CHECK_REFUSED(&r, throng_move(r.client, id_of(ME), &(throng_pose){.y = 2e7}), THRONG_ERROR_VALUE, "stay within");
    CHECK_AT(&r, ME, 70, 0, 0);
    rig_finish(&r);
}

TEST(a_player_steps_onto_a_base_and_off_without_moving) {
    rig r;
    sent_move move = {0};
    join_and_note(&r, &move);
    stage_spawn(&r, (row){.slot = 2, .type = SHIP, .x = 10, .yaw = 90});
    stage_end(&r);
    CHECK_OK(&r, throng_move(r.client, id_of(ME), &(throng_pose){.x = 10, .y = 3, .yaw = 100}));
    CHECK_OK(&r, throng_step_onto(r.client, id_of(ME), id_of(2)));
    CHECK_AT(&r, ME, 10, 3, 100);
    rig_wait(&r, 0.1);
    CHECK(move.x == 300 && move.parent == (thr_key_of(id_of(2)) | THR_WALKING));

    stage_spawn(&r, (row){.slot = 2, .type = SHIP, .x = 20});
    stage_end(&r);
    CHECK_AT(&r, ME, 23, 0, 10);
    CHECK_REFUSED(&r, throng_step_onto(r.client, id_of(ME), id_of(ME)), THRONG_ERROR_ARGUMENT, "onto itself");
    CHECK_OK(&r, throng_step_off(r.client, id_of(ME)));
    rig_wait(&r, 0.1);
    CHECK(move.x == 2300 && move.parent == 0);
    walk(&r, 2, 0.1);
    CHECK_EQUAL(move.parent, -1);
    rig_finish(&r);
}

TEST(a_rider_waits_for_a_missing_parent_and_stays_on_a_destroyed_one) {
    rig r;
    throng_actor_info info;
    stage_join(&r);
    stage_spawn(&r, (row){.slot = 3, .x = 5, .y = 5});
    stage_end(&r);
    stage_spawn(&r, (row){.slot = 3, .x = 2, .parent = thr_key_of(id_of(2))});
    stage_end(&r);
    CHECK_AT(&r, 3, 5, 5, 0);
    stage_spawn(&r, (row){.slot = 2, .type = SHIP, .x = 10, .yaw = 90, .pitch = 60});
    stage_end(&r);
    CHECK_AT(&r, 3, 10, 1, 90);
    CHECK_NEAR(pose_of(&r, 3).z, sqrt(3), 0.001);
    CHECK_OK(&r, throng_get_info(r.client, id_of(3), &info));
    CHECK(info.parent == id_of(2) && !info.is_on_base);

    /* The ship's new values say that it rides on its rider, whose old values have yet to change. */
    stage_spawn(&r, (row){.slot = 2, .type = SHIP, .parent = thr_key_of(id_of(3))});
    stage_end(&r);
    CHECK_AT(&r, 2, 10, 0, 90);
    CHECK_AT(&r, 3, 10, 1, 90);
    stage_destroy(&r, 2);
    stage_end(&r);
    CHECK_AT(&r, 3, 10, 1, 90);
    rig_finish(&r);
}

static void step_ship(rig *r, const throng_event *event) {
    if (event->kind != THRONG_EVENT_STEP) return;
    throng_pose pose = pose_of(r, 2);
    pose.x += (double)event->value->as.integer * event->seconds;
    CHECK_OK(r, throng_move(r->client, event->actor, &pose));
    CHECK_REFUSED(r, throng_set(r->client, event->actor, FUEL, event->value), THRONG_ERROR_NOT_ALLOWED, "is not predicted");
}

static void send_drive_state(rig *r, uint32_t applied, double x) {
    thr_writer *writer = &r->out;
    rig_hex(r, "0000 0b 0201");
    thr_put_varint(writer, r->tick);
    thr_put_varint(writer, applied);
    for (int axis = 0; axis < 3; axis++) thr_put_double(writer, axis == 0 ? x : 0);
    thr_put(writer, 1, 1);
    for (int word = 0; word < 3; word++) thr_put(writer, 0, 48);
    thr_put(writer, 0, FUEL);
    rig_bunch(r, THR_FROM_ENGINE, thr_written(writer));
}

static void note_input(rig *r, thr_bunch_kind kind, thr_bytes bytes) {
    if (kind == THR_TO_ENGINE) *(uint32_t *)r->user = bytes.data[5];
}

TEST(a_drive_is_predicted_and_replayed_only_when_the_server_disagrees) {
    rig r;
    uint32_t number = 0;
    throng_value idle = int_of(0);
    throng_value ahead = int_of(3);
    stage_join(&r);
    r.on_event = step_ship;
    r.on_sent = note_input;
    r.user = &number;
    stage_spawn(&r, (row){.slot = 2, .type = SHIP});
    stage_role(&r, 2, SHIP, THR_IS_OWNED);
    stage_end(&r);
    CHECK_REFUSED(&r, throng_drive(r.client, id_of(ME), &idle), THRONG_ERROR_ARGUMENT, "Pawn has no drive");
    CHECK_REFUSED(&r, throng_steer(r.client, id_of(2), &ahead), THRONG_ERROR_STATE, "throng_drive()");
    CHECK_OK(&r, throng_drive(r.client, id_of(2), &idle));
    CHECK_OK(&r, throng_steer(r.client, id_of(2), &ahead));
    while (number < 3) rig_frame(&r, FRAME);
    CHECK_EQUAL(number, 3);
    send_drive_state(&r, 1, 0.1);
    CHECK_LOG(&r, "spawn 2; step 2 (1) 3; step 2 (1) 3");
    stage_tick(&r);
    send_drive_state(&r, 3, 0.304);
    CHECK_LOG(&r, "step 2 3");
    CHECK_AT(&r, 2, 0.4, 0, 0);

    stage_tick(&r);
    throng_pose before;
    throng_pose after;
    CHECK_OK(&r, throng_smoothed_pose(r.client, id_of(2), throng_time(r.client), &before));
    send_drive_state(&r, 4, 1.4);
    CHECK_LOG(&r, "step 2 3; step 2 (1) 3; correction 2");
    CHECK_AT(&r, 2, 1.5, 0, 0);
    CHECK_OK(&r, throng_smoothed_pose(r.client, id_of(2), throng_time(r.client), &after));
    CHECK_NEAR(after.x, before.x, 1e-6);

    stage_role(&r, 2, SHIP, 0);
    stage_end(&r);
    stage_tick(&r);
    CHECK_LOG(&r, "ownership 2 (0)");
    CHECK_AT(&r, 2, 0, 0, 0);
    CHECK_EQUAL(number, 5);
    rig_finish(&r);
}

/** Turns a vector by a transform's quaternion, as an engine does. */
static void turn(const throng_transform *t, const double *vector, double *out) {
    const double axis[3] = {t->qx, t->qy, t->qz};
    double twice[3];
    for (int i = 0; i < 3; i++)
        twice[i] = 2 * (axis[(i + 1) % 3] * vector[(i + 2) % 3] - axis[(i + 2) % 3] * vector[(i + 1) % 3]);
    for (int i = 0; i < 3; i++)
        out[i] = vector[i] + t->qw * twice[i] + axis[(i + 1) % 3] * twice[(i + 2) % 3] - axis[(i + 2) % 3] * twice[(i + 1) % 3];
}

TEST(an_engine_puts_a_child_where_throng_puts_a_rider) {
    /* A point 1 m forward, 2 m to the left and 3 m up, in each engine's axes and units. */
    static const double offsets[3][3] = {{100, -200, 300}, {-2, 3, 1}, {-2, 3, -1}};
    uint64_t seed = 1;
    for (int i = 0; i < 300; i++) {
        throng_axes axes = (throng_axes)(i % 3);
        const throng_pose pose = {
            5, -7, 2, random_below(&seed, 359) - 179.0, random_below(&seed, 179) - 89.0, random_below(&seed, 359) - 179.0};
        thr_pose parent = thr_pose_of(&pose);
        thr_pose rider = {{1, 2, 3}};
        thr_to_world(&rider, 3, &parent);
        throng_pose placed = thr_open_pose(&rider);
        throng_transform transform;
        throng_transform child;
        double turned[3];
        throng_to_engine(axes, &pose, &transform);
        throng_to_engine(axes, &placed, &child);
        turn(&transform, offsets[axes], turned);
        CHECK_NEAR(child.x, transform.x + turned[0], 1e-6);
        CHECK_NEAR(child.y, transform.y + turned[1], 1e-6);
        CHECK_NEAR(child.z, transform.z + turned[2], 1e-6);

        throng_pose back;
        throng_from_engine(axes, &transform, &back);
        thr_pose returned = thr_pose_of(&back);
        float floats[THRONG_POSE_FLOATS];
        float converted[THRONG_TRANSFORM_FLOATS];
        for (int axis = 0; axis < THR_AXES; axis++) {
            CHECK_NEAR(returned.at[axis], parent.at[axis], 1e-6);
            floats[axis] = (float)parent.at[axis];
        }
        throng_poses_to_engine(axes, floats, 1, converted);
        CHECK(converted[1] == (float)transform.y && converted[3] == (float)transform.qx && converted[6] == (float)transform.qw);
    }
}

TEST(a_client_that_moves_on_every_frame_sends_one_packet_a_tick) {
    enum { TICKS = 300 };
    rig r;
    stage_join(&r);
    uint32_t heard_before = 0;
    for (int frame = -60; frame < 2 * TICKS; frame++) {
        if (frame == 0) heard_before = r.session.packets_heard;
        /* Frames are a little uneven, so the acks do not stay in step with the moves. */
        rig_frame(&r, FRAME + (frame % 7 == 0 ? -0.0006 : 0.0001));
        CHECK_OK(&r, throng_move(r.client, id_of(ME), &(throng_pose){.x = frame}));
        throng_flush(r.client);
    }
    CHECK_NEAR(r.session.packets_heard - heard_before, TICKS, 1);
    rig_finish(&r);
}
