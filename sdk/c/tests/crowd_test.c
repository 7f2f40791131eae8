/* Smoothing, and the clock. */
#include "rig/stage.h"

enum { WALKER = 2, MAX_CROWD = 64 };

static double seconds_of(const rig *r) {
    return r->tick / 30.0;
}

static throng_pose shown(rig *r, uint32_t slot) {
    throng_pose pose;
    CHECK_OK(r, throng_smoothed_pose(r->client, id_of(slot), throng_time(r->client), &pose));
    return pose;
}

static double shown_time(rig *r, uint32_t slot) {
    double time;
    CHECK_OK(r, throng_shown_time(r->client, id_of(slot), throng_time(r->client), &time));
    return time;
}

/** Sends an actor's row if its level is due one on this tick. */
static void send_if_due(rig *r, throng_level level, row actor) {
    static const uint32_t periods[] = {15, 3, 1};
    if ((r->tick + actor.slot) % periods[level] != 0) return;
    if (level == THRONG_BACKGROUND) stage_spawn(r, actor);
    if (level != THRONG_BACKGROUND) stage_open(r, level, actor);
}

static void walk_a_tick(rig *r, throng_level level) {
    stage_tick(r);
    send_if_due(r, level, (row){.slot = WALKER, .x = 3 * seconds_of(r), .yaw = 90 * seconds_of(r)});
    stage_end(r);
}

static void join_with_walker(rig *r) {
    stage_join(r);
    stage_spawn(r, (row){.slot = WALKER, .x = 3 * seconds_of(r), .yaw = 90 * seconds_of(r)});
    stage_end(r);
}

TEST(each_level_is_shown_on_its_true_path_at_its_own_delay) {
    static const double delays[] = {0.6 + 0.5 / 30, 0.1 + 1.0 / 30, 1.125 / 30};
    rig r;
    join_with_walker(&r);
    for (throng_level level = THRONG_BACKGROUND; level <= THRONG_FOREGROUND; level++) {
        for (int tick = 0; tick < 120; tick++) {
            walk_a_tick(&r, level);
            throng_pose pose = shown(&r, WALKER);
            if (tick < 60) continue;
            CHECK_NEAR(pose.x, 3 * shown_time(&r, WALKER), 0.006);
            CHECK_NEAR(thr_wrap(pose.yaw - 90 * shown_time(&r, WALKER)), 0, 0.01);
            CHECK_NEAR(throng_time(r.client) - shown_time(&r, WALKER), delays[level], 0.015);
            CHECK_NEAR(throng_time(r.client), seconds_of(&r), 0.02);
        }
    }
    rig_finish(&r);
}

TEST(a_track_gives_its_room_back_in_the_background) {
    rig r;
    join_with_walker(&r);
    shown(&r, WALKER);
    const thr_crowd *crowd = &r.client->world.crowd;
    int32_t index = thr_actor_in(r.client, WALKER)->crowd_index;
    for (int tick = 0; tick < 60; tick++) walk_a_tick(&r, THRONG_FOREGROUND);
    CHECK(crowd->tracks.items[index]->capacity > THR_FEW_SAMPLES);
    stage_close(&r, THRONG_FOREGROUND, WALKER);
    for (int tick = 0; tick < 400; tick++) {
        walk_a_tick(&r, THRONG_BACKGROUND);
        double x = shown(&r, WALKER).x;
        if (tick > 60) CHECK_NEAR(x, 3 * shown_time(&r, WALKER), 0.006);
    }
    CHECK_EQUAL(crowd->tracks.items[index]->capacity, THR_FEW_SAMPLES);
    rig_finish(&r);
}

TEST(a_change_of_level_or_a_gap_in_the_updates_makes_no_jump) {
    rig r;
    join_with_walker(&r);
    double last = NAN;
    for (int tick = 0; tick < 400; tick++) {
        if (tick == 200) stage_close(&r, THRONG_FOREGROUND, WALKER);
        if (tick >= 150 && tick < 154) {
            stage_tick(&r);
        } else {
            walk_a_tick(&r, tick >= 100 && tick < 200 ? THRONG_FOREGROUND : THRONG_BACKGROUND);
        }
        double x = shown(&r, WALKER).x;
        /* While a delay changes, the actor goes at between half and twice its speed of 0.1 m a tick. */
        if (tick > 60) CHECK_NEAR(x - last, 0.11, 0.11);
        last = x;
    }
    CHECK_NEAR(last, 3 * shown_time(&r, WALKER), 0.006);
    rig_finish(&r);
}

TEST(a_teleport_is_never_interpolated_and_a_silent_actor_comes_to_rest_at_its_last_row) {
    rig r;
    stage_join(&r);
    stage_spawn(&r, (row){.slot = WALKER});
    for (int tick = 0; tick < 90; tick++) {
        if (tick <= 60)
            stage_open(&r, THRONG_MIDGROUND,
                       (row){.slot = WALKER, .x = tick < 30 ? 0 : 500 + 0.1 * tick, .teleports = tick >= 30});
        stage_end(&r);
        for (int quarter = 0; quarter < 4; quarter++) {
            rig_frame(&r, FRAME / 2);
            double x = shown(&r, WALKER).x;
            CHECK(x == 0 || (x >= 503 && x < 506.5));
        }
        r.tick++;
    }
    CHECK_NEAR(shown(&r, WALKER).x, 506, 1e-9);
    rig_finish(&r);
}

TEST(stepping_onto_a_moving_base_makes_no_jump_for_an_onlooker) {
    rig r;
    stage_join(&r);
    stage_spawn(&r, (row){.slot = WALKER});
    stage_spawn(&r, (row){.slot = 3, .type = SHIP});
    double last = 0;
    for (int tick = 0; tick < 90; tick++) {
        stage_open(&r, THRONG_FOREGROUND, (row){.slot = 3, .type = SHIP, .x = 0.1 * tick});
        stage_open(&r, THRONG_FOREGROUND,
                   tick < 30 ? (row){.slot = WALKER}
                             : (row){.slot = WALKER, .x = -2, .parent = thr_key_of(id_of(3)) | THR_WALKING});
        stage_end(&r);
        stage_tick(&r);
        CHECK_NEAR(shown(&r, WALKER).x - last, 0.1, 0.11);
        last = shown(&r, WALKER).x;
    }
    CHECK_NEAR(last, shown(&r, 3).x - 2, 1e-6);
    rig_finish(&r);
}

static void check_fill(rig *r, double time, throng_point origin) {
    float poses[MAX_CROWD * THRONG_POSE_FLOATS];
    CHECK_OK(r, throng_crowd_fill(r->client, time, &origin, poses, MAX_CROWD));
    const thr_pose offset = {{origin.x, origin.y, origin.z}};
    for (uint32_t i = 0; i < throng_crowd_count(r->client); i++) {
        throng_pose pose;
        CHECK_OK(r, throng_smoothed_pose(r->client, throng_crowd_actors(r->client)[i], time, &pose));
        CHECK_EQUAL(throng_crowd_types(r->client)[i], throng_type_of(r->client, throng_crowd_actors(r->client)[i]));
        thr_pose expected = thr_pose_of(&pose);
        for (uint32_t axis = 0; axis < THR_AXES; axis++) {
            double filled = poses[i * THR_AXES + axis];
            double error = filled + offset.at[axis] - expected.at[axis];
            CHECK_NEAR(axis < THR_YAW ? error : thr_wrap(error), 0, axis < THR_YAW ? 0.001 + 2e-7 * fabs(filled) : 0.02);
            CHECK(axis < THR_YAW || fabs(filled) < 180.02);
        }
    }
}

TEST(a_fill_agrees_with_each_actors_own_pose_far_from_the_origin_and_for_long) {
    enum { ACTORS = 12, FAR = 900000 };
    rig r;
    uint64_t seed = 7;
    throng_level levels[ACTORS] = {THRONG_BACKGROUND};
    bool exists[ACTORS] = {false};
    stage_join(&r);
    CHECK_OK(&r, throng_move(r.client, id_of(ME), &(throng_pose){.x = FAR}));
    for (int tick = 0; tick < 1200; tick++) {
        double time = seconds_of(&r);
        for (uint32_t slot = 2; slot < ACTORS; slot++) {
            row actor = {slot,
                         slot % 2 == 0 || tick < 300 ? PAWN : SHIP,
                         FAR + 9 * sin(time * slot / 5),
                         slot,
                         50 * time * slot,
                         80 * sin(time),
                         (uint32_t)tick / 400,
                         0,
                         0,
                         0};
            uint32_t dice = tick == 300 ? 0 : random_below(&seed, 100);
            if (dice < 3 && levels[slot] != THRONG_BACKGROUND) stage_close(&r, levels[slot], slot);
            if (dice < 3) levels[slot] = THRONG_BACKGROUND;
            if (dice == 0 && exists[slot]) stage_destroy(&r, slot);
            if (dice == 0) exists[slot] = false;
            if (dice < 3) continue;
            if (!exists[slot]) stage_spawn(&r, actor);
            exists[slot] = true;
            if (dice < 6 && levels[slot] == THRONG_BACKGROUND) stage_open(&r, levels[slot] = (throng_level)(1 + dice % 2), actor);
            if (dice < 80) send_if_due(&r, levels[slot], actor);
        }
        stage_end(&r);
        stage_tick(&r);
        check_fill(&r, throng_time(r.client), (throng_point){FAR + 2 * tick, 0, 0});
        if (tick % 500 == 499) check_fill(&r, throng_time(r.client) - 0.1, (throng_point){FAR, 0, 0});
    }
    CHECK(throng_crowd_count(r.client) > 8);
    CHECK_REFUSED(&r, throng_crowd_fill(r.client, 0, NULL, (float[6]){0}, 1), THRONG_ERROR_ARGUMENT, "room for 1 actors");
    CHECK_REFUSED(&r, throng_crowd_fill(r.client, NAN, NULL, (float[6 * MAX_CROWD]){0}, MAX_CROWD), THRONG_ERROR_ARGUMENT,
                  "the time is");
    rig_finish(&r);
}

TEST(a_steady_frame_allocates_nothing) {
    rig r;
    uint32_t allocations = 0;
    join_with_walker(&r);
    for (int tick = 0; tick < 300; tick++) {
        if (tick == 150) allocations = r.allocations;
        walk_a_tick(&r, THRONG_FOREGROUND);
        CHECK_OK(&r, throng_move(r.client, id_of(ME), &(throng_pose){.x = tick}));
        check_fill(&r, throng_time(r.client), (throng_point){0, 0, 0});
    }
    CHECK_EQUAL(r.allocations, allocations);
    rig_finish(&r);
}

TEST(the_clock_waits_for_a_paused_engine_and_never_goes_back) {
    rig r;
    stage_join(&r);
    double last = 0;
    for (int tick = 0; tick < 600; tick++) {
        stage_tick(&r);
        if (tick >= 100 && tick < 400) r.tick--;
        CHECK(throng_time(r.client) >= last && throng_time(r.client) <= seconds_of(&r) + 2.04);
        last = throng_time(r.client);
    }
    CHECK_NEAR(last, seconds_of(&r), 0.02);
    rig_finish(&r);
}
