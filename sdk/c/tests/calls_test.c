/* Calls in both directions, and transfers. */
#include "rig/stage.h"

static void expect_in_order(rig *r, thr_bunch_kind kind, thr_bytes bytes) {
    thr_reader reader = thr_reader_of(bytes);
    CHECK(kind == THR_SEGMENT && thr_bits(&reader, 16) == (6 | THR_CALL << 8));
    CHECK_EQUAL(thr_varint(&reader), ++*(uint32_t *)r->user);
    CHECK_EQUAL(bytes.data[bytes.size - 1], 'a' + *(uint32_t *)r->user % 26);
}

TEST(reliable_calls_of_any_size_arrive_once_and_in_order_through_loss) {
    static char text[9000];
    for (uint64_t seed = 1; seed <= 5; seed++) {
        rig r;
        uint32_t arrived = 0;
        stage_join(&r);
        r.seed = seed;
        r.loss_percent = 25;
        r.on_sent = expect_in_order;
        r.user = &arrived;
        for (uint32_t number = 1; number <= 200; number++) {
            throng_value value = {
                .kind = THRONG_STRING, .count = 1 + random_below(&r.seed, number % 4 ? 50 : sizeof text), .as.text = text};
            memset(text, (int)('a' + number % 26), sizeof text);
            CHECK_OK(&r, throng_call(r.client, id_of(ME), SAY, &value, NULL));
            if (number % 5 == 0) rig_frame(&r, FRAME);
        }
        rig_wait(&r, 5);
        CHECK_EQUAL(arrived, 200);
        r.on_sent = NULL;
        rig_finish(&r);
    }
}

TEST(a_segment_may_come_twice_overlap_another_or_overtake_it) {
    thr_memory memory;
    thr_memory_init(&memory, &(throng_config){0});
    for (uint64_t seed = 1; seed <= 50; seed++) {
        /* The offsets pass 2^24, where their low bits wrap. */
        const int64_t start = (1 << 24) - 500;
        thr_in_stream stream = {.start = start};
        for (uint64_t state = seed; stream.whole < 2000;) {
            uint8_t segment[THR_PREFIX_BYTES + 100];
            int64_t offset = start - 50 + random_below(&state, 2050);
            uint32_t size = 1 + random_below(&state, 100);
            thr_store(segment, (uint64_t)offset, THR_PREFIX_BYTES);
            for (uint32_t i = 0; i < size; i++) segment[THR_PREFIX_BYTES + i] = (uint8_t)((offset + i) % 251);
            CHECK(thr_in_add(&stream, &memory, (thr_bytes){segment, THR_PREFIX_BYTES + size}));
        }
        for (int64_t i = 0; i < 2000; i++) CHECK_EQUAL(stream.bytes.items[i], (start + i) % 251);
        thr_in_free(&stream, &memory);
    }
}

TEST(each_call_gets_at_most_one_outcome_even_after_its_ack) {
    rig r;
    stage_join(&r);
    throng_value word = text_of("hi");
    for (int i = 1; i <= 3; i++)
        CHECK_OK(&r, throng_call(r.client, id_of(ME), ASK, &(throng_value){.kind = THRONG_INT, .as.integer = i}, NULL));
    CHECK_OK(&r, throng_call(r.client, id_of(ME), SAY, &word, NULL));
    stage_event(&r, "06 0c 01 04 01");
    stage_event(&r, "06 11 02 02 14");
    stage_event(&r, "06 01 04");
    stage_event(&r, "06 11 03 02 15");
    stage_event(&r, "06 0c 04 01 63");
    stage_event(&r, "06 11 04 03 1e");
    stage_end(&r);
    throng_stats stats;
    throng_get_stats(r.client, &stats);
    CHECK_EQUAL(stats.unacknowledged_messages, 0);
    throng_close(r.client);
    CHECK_LOG(&r, "refusal 1 say (over limit) 'hi'; answer 1 ask 20; refusal 1 ask (vetoed) 1; refusal 1 ask (disconnected) 3; "
                  "destroy 1; state (3)");
    rig_finish(&r);
}

TEST(a_call_that_cannot_be_made_is_refused_at_once) {
    static const char text[1001];
    rig r;
    stage_join(&r);
    stage_spawn(&r, (row){.slot = 2});
    stage_end(&r);
    throng_value number = int_of(1);
    throng_value word = {.kind = THRONG_STRING, .count = sizeof text, .as.text = text};
    CHECK_REFUSED(&r, throng_call(r.client, id_of(ME), HEAR, &number, NULL), THRONG_ERROR_NOT_ALLOWED,
                  "only the server may call Pawn.hear");
    CHECK_REFUSED(&r, throng_call(r.client, id_of(2), SAY, &word, NULL), THRONG_ERROR_NOT_ALLOWED, "has authority");
    CHECK_REFUSED(&r, throng_call(r.client, id_of(ME), SAY, NULL, NULL), THRONG_ERROR_VALUE, "Pawn.say is null");
    CHECK_REFUSED(&r, throng_call(r.client, id_of(ME), WAVE, &word, NULL), THRONG_ERROR_VALUE, "1003 bytes; use at most 1000");
    CHECK_REFUSED(&r, throng_call(r.client, id_of(ME), -1, &word, NULL), THRONG_ERROR_ARGUMENT, "no RPC with the index -1");
    CHECK_REFUSED(&r, throng_call_at(r.client, id_of(ME), ASK, &number, NAN, NULL), THRONG_ERROR_ARGUMENT, "view time");
    word.count = 0;
    CHECK_OK(&r, throng_call_at(r.client, id_of(ME), WAVE, &word, 1, NULL));
    throng_flush(r.client);
    CHECK_SENT(&r, "unreliable 04e80300002c0100000101030000");

    while (throng_call(r.client, id_of(ME), ASK, &number, NULL) == THRONG_OK) continue;
    CHECK_CONTAINS(throng_error(r.client), "too many calls await the server");
    stage_event(&r, "06 01 01");
    stage_end(&r);
    CHECK_OK(&r, throng_call(r.client, id_of(ME), ASK, &number, NULL));
    rig_finish(&r);
}

TEST(an_unreliable_call_waits_for_its_actor_until_its_batch) {
    rig r;
    stage_join(&r);
    rig_bunch(&r, THR_FROM_ENGINE, rig_hex(&r, "0400 04 0201 02 09 03416461 05"));
    rig_bunch(&r, THR_FROM_ENGINE, rig_hex(&r, "0300 04 0301 02 00 06"));
    rig_bunch(&r, THR_FROM_ENGINE, rig_hex(&r, "0400 04 0101 02 00 07"));
    stage_end(&r);
    stage_spawn(&r, (row){.slot = 2});
    stage_spawn(&r, (row){.slot = 3});
    stage_destroy(&r, 2);
    stage_end(&r);
    CHECK_LOG(&r, "call 1 hear 7; spawn 2; spawn 3; call 2 hear 5 \"Ada\"; destroy 2");
    rig_finish(&r);
}

TEST(a_logged_multicast_runs_once_and_a_departed_actor_leaves_its_slot_alone) {
    rig r;
    stage_join(&r);
    for (int i = 0; i < 2; i++) {
        /* The actor 1.9 has departed, and its slot now holds the client's pawn. */
        stage_event(&r, "06 09 00 05 031212 0000");
        stage_event(&r, "06 0d 05 0109 02 00 2a");
        stage_end(&r);
    }
    rig_frame(&r, FRAME);
    CHECK_LOG(&r, "spawn 1; call 1 hear 42; destroy 1");
    CHECK_SENT(&r, "060e05");
    CHECK(throng_exists(r.client, id_of(ME)) && throng_crowd_actors(r.client)[0] == id_of(ME));
    rig_finish(&r);
}

TEST(a_mark_is_acknowledged_and_a_gap_is_counted) {
    rig r;
    stage_join(&r);
    stage_event(&r, "06 c2 00");
    stage_event(&r, "06 0d 07 0000 00 00");
    stage_end(&r);
    rig_frame(&r, FRAME);
    CHECK_LOG(&r, "");
    CHECK_SENT(&r, "060e07");
    throng_stats stats;
    throng_get_stats(r.client, &stats);
    CHECK_EQUAL(stats.multicast_gaps, 1);
    rig_finish(&r);
}

static const char ABC_ID[] = "eacf018fbf1678ba2322ae5dde4041419c7a1796a36103b0ad1500f261ff10b403000080";

static void check_wants(rig *r, const char *before, const char *after) {
    char expected[256];
    (void)snprintf(expected, sizeof expected, "%s%s%s", before, ABC_ID, after);
    rig_frame(r, FRAME);
    CHECK_SENT(r, expected);
}

TEST(a_download_resumes_after_a_resync_and_is_checked) {
    for (int is_damaged = 0; is_damaged < 2; is_damaged++) {
        rig r;
        throng_payload_id id;
        throng_value value;
        stage_join(&r);
        CHECK_OK(&r, throng_hash_payload(r.client, (const uint8_t *)"abc", 3, &id));
        CHECK_OK(&r, throng_payload_id_to_value(r.client, &id, &value));
        CHECK_OK(&r, throng_payload_id_from_value(r.client, &value, &id));
        CHECK_OK(&r, throng_download(r.client, &id, (const uint8_t *)"a", 1, 0, NULL));
        check_wants(&r, "0607010001", "018008");
        rig_bulk(&r, rig_hex(&r, "08 01 02 63"));
        rig_bulk(&r, rig_hex(&r, "08 01 00 6162"));
        stage_event(&r, "06 01 01");
        stage_event(&r, "0b");
        stage_end(&r);
        check_wants(&r, "0607020001", "028008");
        rig_bulk(&r, rig_hex(&r, is_damaged ? "08 01 02 64" : "08 01 02 63"));
        rig_frame(&r, FRAME);
        CHECK_LOG(&r, is_damaged ? "progress 2; progress 3; failed (2) 3" : "progress 2; progress 3; done 3");
        CHECK_SENT(&r, is_damaged ? "060703020102" : "060703020100");
        rig_finish(&r);
    }
}

TEST(an_upload_flows_once_it_is_both_wanted_and_offered) {
    rig r;
    char want[256];
    stage_join(&r);
    (void)snprintf(want, sizeof want, "06 07 01 00 09 %s 01 8001", ABC_ID);
    stage_event(&r, want);
    stage_end(&r);
    rig_wait(&r, 0.1);
    CHECK_OK(&r, throng_upload(r.client, (const uint8_t *)"abc", 3, NULL, NULL));
    rig_wait(&r, 0.1);
    CHECK_SENT(&r, "bulk 0809016263");
    stage_event(&r, "06 07 02 01 09 02");
    stage_event(&r, "06 07 03 02 09 00");
    stage_end(&r);
    CHECK_LOG(&r, "progress 2; done 3");
    rig_finish(&r);
}

TEST(a_transfer_ends_when_cancelled_idle_or_disconnected) {
    rig r;
    uint32_t ticket;
    throng_payload_id id = {.size = 5};
    stage_join(&r);
    CHECK_OK(&r, throng_download(r.client, &id, NULL, 0, 0, &ticket));
    CHECK_OK(&r, throng_upload(r.client, NULL, 0, NULL, NULL));
    CHECK_OK(&r, throng_cancel_transfer(r.client, ticket));
    for (int tick = 0; tick < 30 * 29; tick++) stage_tick(&r);
    CHECK_LOG(&r, "failed (1)");
    CHECK_CONTAINS(rig_take(&r.sent), "060702020101");
    CHECK_OK(&r, throng_download(r.client, &id, (const uint8_t *)"ab", 2, 0, NULL));
    for (int tick = 0; tick < 30 * 2; tick++) stage_tick(&r);
    id.size = THRONG_MAX_PAYLOAD;
    CHECK_REFUSED(&r, throng_download(r.client, &id, NULL, 0, 0, NULL), THRONG_ERROR_LIMIT, "raise max_memory");
    CHECK_REFUSED(&r, throng_cancel_transfer(r.client, ticket), THRONG_ERROR_STATE, "no transfer");
    rig_frame(&r, FRAME);
    throng_close(r.client);
    CHECK_LOG(&r, "failed (3); failed (4) 2; destroy 1; state (3)");
    CHECK_EQUAL(throng_disconnect_reason(r.client), THRONG_REASON_CLOSED);
    rig_finish(&r);
}
