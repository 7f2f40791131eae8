/* Pages, blocks and codebooks. The test vectors cover far more of them, but make seeds that are too long for the fuzzer. */
#include "rig/stage.h"

/** Writes a tree whose branches all go on to this depth. The leaf at the end of the choices n is the pair (n % 63, -(n / 63 %
 * 64)). */
static void put_branch(thr_writer *writer, int depth, uint32_t choices) {
    put_golomb(writer, 0, 0);
    for (uint32_t child = 2 * choices; child < 2 * choices + 2; child++) {
        thr_put(writer, depth > 1, 1);
        if (depth > 1) {
            put_branch(writer, depth - 1, child);
            continue;
        }
        thr_put(writer, 0, 1);
        put_golomb(writer, 2 * (child % 63), 1);
        put_golomb(writer, child / 63 % 64 == 0 ? 0 : 2 * (child / 63 % 64) - 1, 1);
    }
}

TEST(every_leaf_of_a_large_tree_is_found) {
    enum { DEPTH = 12, CONTEXT = 5 };
    thr_memory memory;
    thr_memory_init(&memory, &(throng_config){0});
    thr_writer writer = {.memory = &memory};
    thr_put(&writer, 1 | 1 << 6, 7);
    put_golomb(&writer, CONTEXT, 4);
    put_branch(&writer, DEPTH, 0);
    thr_put(&writer, 0, 1);
    thr_codebooks codebooks = {0};
    thr_reader reader = thr_reader_of(thr_written(&writer));
    thr_codebooks_read(&codebooks, &memory, &reader, 0);
    CHECK(!reader.error);

    for (int32_t choices = 0; choices < 1 << DEPTH; choices++) {
        thr_restart(&writer);
        for (int bit = DEPTH - 1; bit >= 0; bit--) thr_put(&writer, (uint32_t)choices >> bit, 1);
        reader = thr_reader_of(thr_written(&writer));
        thr_pairs pairs = thr_pairs_begin(codebooks.places[1], &reader, false);
        thr_pair pair = thr_read_pair(&pairs, CONTEXT);
        CHECK(pair.first == choices % 63 && pair.second == -(choices / 63 % 64) && reader.position == DEPTH);
    }
    thr_codebooks_free(&codebooks, &memory);
    THR_RELEASE(&memory, writer.bytes);
    CHECK_EQUAL(memory.used, 0);
}

static void send_keyframe(rig *r, uint32_t tick, double x) {
    thr_writer *writer = &r->out;
    rig_hex(r, "00 00");
    put_golomb(writer, 0, 4);
    put_golomb(writer, 1, 0);
    put_golomb(writer, 1, 0);
    put_golomb(writer, 1, 1);
    put_golomb(writer, PAWN, 0);
    put_row(writer, THRONG_BACKGROUND, (row){.x = x});
    r->tick = tick;
    rig_bunch(r, THR_PAGE, thr_written(writer));
}

static void send_block_row(rig *r, uint32_t tick, row actor) {
    thr_writer *writer = thr_restart(&r->out);
    thr_put(writer, 1, 1);
    put_golomb(writer, 0, 1);
    put_golomb(writer, 0, 2);
    put_golomb(writer, 0, 2);
    thr_put(writer, 0, 2);
    put_golomb(writer, 1, 0);
    put_golomb(writer, 1, 2);
    put_row(writer, THRONG_MIDGROUND, actor);
    thr_put(writer, 0, 1);
    r->tick = tick;
    rig_bunch(r, THR_MIDGROUND_BLOCKS, thr_written(writer));
}

static void send_block(rig *r, uint32_t tick, double x) {
    send_block_row(r, tick, (row){.x = x});
}

static void join_as_spectator(rig *r) {
    rig_connect(r, (thr_bytes){0});
    stage_welcome(r, FIRST_BUILD);
    stage_spawn(r, (row){.slot = 1});
    stage_end(r);
}

static double centimetres_of(rig *r) {
    throng_pose pose;
    CHECK_OK(r, throng_get_pose(r->client, id_of(1), &pose));
    return round(100 * pose.x);
}

/** Whether the client acknowledges the last packet that it was sent. */
static bool is_acknowledged(const rig *r) {
    return thr_receiver_header(&r->client->route->link->receiver, r->now).ack == r->session.sequence - 1;
}

TEST(the_protocols_example_of_a_page_waits_for_its_codebook_and_its_baseline) {
    rig r;
    join_as_spectator(&r);
    send_keyframe(&r, 10, 1);
    r.tick = 41;
    rig_bunch(&r, THR_PAGE, rig_hex(&r, "00 01 ff 02 80"));
    CHECK(!is_acknowledged(&r));
    rig_bulk(&r, rig_hex(&r, "0f 04 01 f0 01 04 53 24"));
    r.tick = 42;
    rig_bunch(&r, THR_PAGE, rig_hex(&r, "00 02 ff 02 80"));
    CHECK(is_acknowledged(&r) && centimetres_of(&r) == 100);
    send_keyframe(&r, 25, 1.04);
    CHECK_EQUAL(centimetres_of(&r), 108);
    CHECK_EQUAL(thr_actor_in(r.client, 1)->values.row[THR_YAW], 1);
    rig_finish(&r);
}

TEST(the_protocols_example_of_a_block_is_too_late_without_its_baselines) {
    rig r;
    join_as_spectator(&r);
    stage_open(&r, THRONG_MIDGROUND, (row){.slot = 1});
    stage_end(&r);
    rig_bulk(&r, rig_hex(&r, "0f 05 01 f0 01 04 53 24"));
    send_block(&r, 33, 2.05);
    r.tick = 39;
    rig_bunch(&r, THR_MIDGROUND_BLOCKS, rig_hex(&r, "53 67 0d"));
    CHECK(!is_acknowledged(&r));
    send_block(&r, 30, 2);
    CHECK_EQUAL(centimetres_of(&r), 205);
    r.tick = 39;
    /* This time it comes in two pieces. */
    rig_bunch(&r, THR_PARTIAL, rig_hex(&r, "06 00 02 53"));
    rig_bunch(&r, THR_PARTIAL, rig_hex(&r, "06 01 02 67 0d"));
    CHECK(is_acknowledged(&r) && centimetres_of(&r) == 214);
    rig_finish(&r);
}

/** Sends a version of page 0 in which the pawn in slot 1 has gone this far since the version that is 15 ticks older. */
static void send_step(rig *r, uint32_t centimetres) {
    thr_writer *writer = &r->out;
    rig_hex(r, "00 00");
    put_golomb(writer, 15, 4);
    thr_put(writer, 0, 3);
    put_golomb(writer, 0, 0);
    thr_put(writer, 1, 1);
    put_golomb(writer, 2 * centimetres, 3);
    put_golomb(writer, 0, 3);
    put_golomb(writer, 0, 0);
    thr_put(writer, 0, 1);
    r->tick += 15;
    rig_bunch(r, THR_PAGE, thr_written(writer));
}

/** The pawn has gone from 100 cm to 130, and the client has had no reason to copy that into the actor. */
static void defer_a_row(rig *r) {
    join_as_spectator(r);
    send_keyframe(r, r->tick + 1, 1);
    send_step(r, 10);
    send_step(r, 20);
    CHECK_EQUAL(thr_actor_in(r->client, 1)->values.row[THR_X], 100);
    rig_take(&r->log);
}

static void note_last_position(rig *r, const throng_event *event) {
    if (event->kind == THRONG_EVENT_DESTROY) *(double *)r->user = centimetres_of(r);
}

static void read_at_once(rig *r) {
    (void)r;
}

static void leave_the_page(rig *r) {
    rig_hex(r, "00 00");
    put_golomb(&r->out, 0, 4);
    put_golomb(&r->out, 0, 0);
    r->tick += 15;
    rig_bunch(r, THR_PAGE, thr_written(&r->out));
}

static void change_gateway(rig *r) {
    rig_resume(r);
    stage_welcome(r, FIRST_BUILD);
}

static void change_build(rig *r) {
    rig_resume(r);
    stage_welcome(r, SECOND_BUILD);
}

static void open_with_an_older_row(rig *r) {
    r->tick--;
    stage_open(r, THRONG_MIDGROUND, (row){.slot = 1, .x = 1.2});
    stage_end(r);
}

TEST(a_deferred_row_is_never_lost) {
    void (*const happenings[])(rig *) = {read_at_once, leave_the_page, change_gateway, change_build, open_with_an_older_row};
    for (size_t i = 0; i < sizeof happenings / sizeof *happenings; i++) {
        rig r;
        defer_a_row(&r);
        happenings[i](&r);
        CHECK_EQUAL(centimetres_of(&r), 130);
        rig_finish(&r);
    }
}

TEST(an_actor_ends_play_at_its_deferred_row) {
    rig r;
    double last = 0;
    defer_a_row(&r);
    r.on_event = note_last_position;
    r.user = &last;
    throng_close(r.client);
    CHECK_EQUAL(last, 130);
    rig_finish(&r);
}

TEST(smoothing_starts_from_a_deferred_row) {
    rig r;
    float pose[THRONG_POSE_FLOATS];
    defer_a_row(&r);
    CHECK_OK(&r, throng_crowd_fill(r.client, 100, NULL, pose, 1));
    CHECK_NEAR(pose[THR_X], 1.3, 1e-4);
    send_step(&r, 5);
    CHECK_OK(&r, throng_crowd_fill(r.client, 200, NULL, pose, 1));
    CHECK_OK(&r, throng_crowd_fill(r.client, 201, NULL, pose, 1));
    CHECK_NEAR(pose[THR_X], 1.35, 1e-4);
    rig_finish(&r);
}

TEST(no_row_is_deferred_once_its_movement_is_watched) {
    rig r;
    defer_a_row(&r);
    CHECK_OK(&r, throng_watch(r.client, PAWN, MOVEMENT, true));
    rig_frame(&r, FRAME);
    CHECK_LOG(&r, "");
    for (int step = 0; step < 2; step++) {
        send_step(&r, 5);
        CHECK_CONTAINS(rig_take(&r.log), "movement");
    }
    rig_finish(&r);
}

TEST(an_actor_that_is_spawned_again_is_shown_its_next_row) {
    rig r;
    defer_a_row(&r);
    stage_destroy(&r, 1);
    stage_role(&r, 1, PAWN, THR_IS_OWNED);
    stage_end(&r);
    send_step(&r, 5);
    CHECK_EQUAL(thr_actor_in(r.client, 1)->values.row[THR_X], 135);
    rig_finish(&r);
}

/** The pawn is in the midground. It has gone from 200 cm to 220, and the client has had no reason to copy that into the actor. */
static void defer_a_blocks_row(rig *r) {
    join_as_spectator(r);
    stage_open(r, THRONG_MIDGROUND, (row){.slot = 1, .x = 1.9});
    stage_end(r);
    send_block(r, r->tick + 3, 2);
    send_block(r, r->tick + 3, 2.2);
    CHECK_EQUAL(thr_actor_in(r->client, 1)->values.row[THR_X], 200);
}

static void close_the_channel(rig *r) {
    stage_close(r, THRONG_MIDGROUND, 1);
    stage_end(r);
}

static void open_in_the_foreground_with_an_older_row(rig *r) {
    r->tick--;
    stage_open(r, THRONG_FOREGROUND, (row){.slot = 1, .x = 2.1});
    stage_end(r);
}

TEST(a_blocks_deferred_row_is_never_lost) {
    void (*const happenings[])(rig *) = {read_at_once, close_the_channel, change_gateway, change_build,
                                         open_in_the_foreground_with_an_older_row};
    for (size_t i = 0; i < sizeof happenings / sizeof *happenings; i++) {
        rig r;
        defer_a_blocks_row(&r);
        happenings[i](&r);
        CHECK_EQUAL(centimetres_of(&r), 220);
        rig_finish(&r);
    }
}

TEST(a_row_that_changes_a_property_is_not_deferred) {
    rig r;
    defer_a_blocks_row(&r);
    rig_take(&r.log);
    send_block_row(&r, r.tick + 3, (row){.x = 2.3, .health = 7});
    CHECK_CONTAINS(rig_take(&r.log), "health");
    rig_finish(&r);
}
