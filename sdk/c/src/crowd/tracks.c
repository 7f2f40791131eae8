#include "crowd/tracks.h"

#include "base/maths.h"

enum { MANY_SAMPLES = 24 };

/** An actor is extrapolated at no more than twice its speed before its last step, plus this. One long move says nothing about the
 * next. */
static const double SUDDEN_SPEED = 10;
/** A new channel has no update for a round trip after its opening. */
static const double MIN_EXTRAPOLATION = 0.15;
static const double MAX_EXTRAPOLATION = 0.25;
/** A coarse sample this close before a finer one is dropped, because its rounding error would show as a sudden dash. */
static const double COARSE_GAP = 0.15;
static const double DEGREES_PER_UNIT = 360.0 / 65536;

static size_t size_of(uint8_t samples) {
    return sizeof(thr_track) + samples * sizeof(thr_sample);
}

thr_track *thr_track_create(thr_memory *memory, unsigned level) {
    thr_track *track = thr_alloc_sized(memory, size_of(THR_FEW_SAMPLES));
    if (track) *track = (thr_track){.capacity = THR_FEW_SAMPLES, .level = (uint8_t)level, .ease_end = -INFINITY};
    return track;
}

void thr_track_free(thr_track *track, thr_memory *memory) {
    thr_free_sized(memory, track, size_of(track->capacity));
}

/** Returns the same track if memory has run out. */
static thr_track *resize(thr_track *track, thr_memory *memory, uint8_t capacity) {
    thr_track *resized = thr_alloc_sized(memory, size_of(capacity));
    if (!resized) return track;
    memcpy(resized, track, size_of(track->count));
    resized->capacity = capacity;
    thr_track_free(track, memory);
    return resized;
}

void thr_track_restart(thr_track *track, const thr_sample *sample) {
    track->samples[0] = *sample;
    track->count = 1;
    track->sampled_level = track->level;
    track->blend_end = -INFINITY;
}

static double time_of(const thr_scales *scales, const thr_sample *sample) {
    return sample->tick * scales->tick_seconds;
}

static double speed_into(const thr_scales *scales, const thr_sample *sample) {
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        double step = (double)sample->position[axis] - sample[-1].position[axis];
        squared += step * step;
    }
    return sqrt(squared) * scales->unit_metres / (time_of(scales, sample) - time_of(scales, sample - 1));
}

/** The share of its last step's speed at which an actor is extrapolated. */
static double trust(const thr_track *track, const thr_scales *scales) {
    const thr_sample *last = &track->samples[track->count - 1];
    double limit = SUDDEN_SPEED + (track->count < 3 || last[-1].is_jump ? 0 : 2 * speed_into(scales, last - 1));
    double speed = speed_into(scales, last);
    return speed > limit ? limit / speed : 1;
}

/** The line left a sample this many seconds ago, at a share of the speed of the step that ends at another. */
static void set_line(const thr_scales *scales, const thr_sample *from, double elapsed, const thr_sample *step_end, double share,
                     thr_line *line) {
    bool is_still = share == 0 || step_end->is_jump;
    const thr_sample *step_start = is_still ? step_end : step_end - 1;
    double rate = is_still ? 0 : share / (((double)step_end->tick - step_start->tick) * scales->tick_seconds);
    for (int axis = 0; axis < 3; axis++) {
        double speed = ((double)step_end->position[axis] - step_start->position[axis]) * scales->unit_metres * rate;
        double turning = thr_extend((uint32_t)(step_end->angles[axis] - step_start->angles[axis]), 16) * DEGREES_PER_UNIT * rate;
        line->speed[axis] = speed;
        line->speed[THR_YAW + axis] = turning;
        line->pose.at[axis] = from->position[axis] * scales->unit_metres + speed * elapsed;
        line->pose.at[THR_YAW + axis] = from->angles[axis] * DEGREES_PER_UNIT + turning * elapsed;
    }
}

/** Past its last sample, an actor goes on for a while, and then comes back to that sample. */
static void extrapolate(const thr_track *track, const thr_scales *scales, double time, thr_line *line) {
    const thr_sample *last = &track->samples[track->count - 1];
    double reach =
        track->count < 2 ? 0 : thr_min(thr_max(scales->pacing->periods[track->level], MIN_EXTRAPOLATION), MAX_EXTRAPOLATION);
    double past = time - time_of(scales, last);
    if (past < reach) {
        set_line(scales, last, past, last, trust(track, scales), line);
        line->seconds = reach - past;
    } else if (past < 2 * reach) {
        set_line(scales, last, past - 2 * reach, last, -trust(track, scales), line);
        line->seconds = 2 * reach - past;
    } else {
        set_line(scales, last, 0, last, 0, line);
        line->seconds = INFINITY;
    }
}

static void add_blend(const thr_track *track, double time, thr_line *line) {
    double start = track->blend_end - track->blend_seconds;
    bool is_fading = time >= start;
    double rate = is_fading ? -1.0 / track->blend_seconds : 0;
    line->seconds = thr_min(line->seconds, (is_fading ? track->blend_end : start) - time);
    for (int axis = 0; axis < THR_AXES; axis++) {
        line->pose.at[axis] += track->blend[axis] * (1 + rate * (time - start));
        line->speed[axis] += track->blend[axis] * rate;
    }
}

void thr_track_line(const thr_track *track, const thr_scales *scales, double time, thr_line *line) {
    unsigned next = track->count;
    while (next > 0 && time_of(scales, &track->samples[next - 1]) > time) next--;
    if (next == track->count) {
        extrapolate(track, scales, time, line);
    } else {
        const thr_sample *to = &track->samples[next];
        const thr_sample *from = next == 0 ? to : to - 1;
        set_line(scales, from, time - time_of(scales, from), to, next == 0 ? 0 : 1, line);
        line->seconds = time_of(scales, to) - time;
    }
    if (time < track->blend_end) add_blend(track, time, line);
    for (int axis = THR_YAW; axis < THR_AXES; axis++) line->pose.at[axis] = thr_wrap(line->pose.at[axis]);
}

static void start_blend(thr_track *track, const thr_scales *scales, const thr_pose *before, double start, double end) {
    track->blend_end = -INFINITY;
    if (end <= start) return;
    thr_line after;
    thr_track_line(track, scales, start, &after);
    thr_pose gap = thr_pose_gap(before, &after.pose);
    for (int axis = 0; axis < THR_AXES; axis++) track->blend[axis] = (float)gap.at[axis];
    track->blend_seconds = (float)(end - start);
    track->blend_end = end;
}

static thr_track *make_room(thr_track *track, thr_memory *memory, const thr_scales *scales, double time, double shown) {
    /* The second term is for a game that has stopped drawing. No level is shown later than the background. */
    double needed_from = time - thr_lag_of(scales->pacing, THRONG_BACKGROUND) - MAX_EXTRAPOLATION;
    if (shown > needed_from) needed_from = shown;
    uint8_t dropped = 0;
    while (track->count - dropped > 2 && time_of(scales, &track->samples[dropped + 1]) <= needed_from) dropped++;
    if (dropped == 0 && track->capacity < MANY_SAMPLES)
        track = resize(track, memory, track->capacity == THR_FEW_SAMPLES ? 2 * THR_FEW_SAMPLES : MANY_SAMPLES);
    if (track->count < track->capacity) return track;
    if (dropped == 0) dropped = 1;
    track->count -= dropped;
    memmove(track->samples, track->samples + dropped, track->count * sizeof(thr_sample));
    /* In time the whole crowd passes through the higher levels, so a track gives back the room that it needed there. */
    bool is_too_large = track->level == THRONG_BACKGROUND && track->capacity > THR_FEW_SAMPLES && track->count < THR_FEW_SAMPLES;
    return is_too_large ? resize(track, memory, THR_FEW_SAMPLES) : track;
}

bool thr_track_add(thr_track **place, thr_memory *memory, const thr_scales *scales, const thr_sample *sample, double shown) {
    thr_track *track = *place;
    const double *periods = scales->pacing->periods;
    const thr_sample *last = &track->samples[track->count - 1];
    double time = time_of(scales, sample);
    double last_time = time_of(scales, last);
    /* A coarse sample is kept if it has already been shown, or if it is a teleport, which must not be delayed. */
    bool is_finer = track->count > 1 && periods[track->level] < periods[track->sampled_level];
    bool is_coarse = is_finer && time - last_time < COARSE_GAP && shown < last_time && !last->is_jump;
    bool replaces_last = is_coarse || sample->tick <= last->tick;
    bool was_past_end = shown >= (is_coarse ? time_of(scales, last - 1) : last_time);
    thr_line before;
    if (was_past_end) thr_track_line(track, scales, shown, &before);

    thr_sample added = *sample;
    if (replaces_last) {
        added.is_jump |= last->is_jump;
        if (added.tick < last->tick) added.tick = last->tick;
        track->count--;
    } else if (track->count == track->capacity) {
        track = *place = make_room(track, memory, scales, time, shown);
    }
    track->samples[track->count++] = added;
    track->sampled_level = track->level;
    if (was_past_end)
        start_blend(track, scales, &before.pose, shown, added.is_jump ? time : thr_max(time, shown + periods[track->level]));
    return was_past_end || replaces_last;
}

void thr_track_set_level(thr_track *track, const thr_scales *scales, unsigned level, double shown) {
    bool is_past_end = shown > time_of(scales, &track->samples[track->count - 1]);
    thr_line before;
    if (is_past_end) thr_track_line(track, scales, shown, &before);
    track->level = (uint8_t)level;
    if (is_past_end) start_blend(track, scales, &before.pose, shown, shown + MAX_EXTRAPOLATION);
}
