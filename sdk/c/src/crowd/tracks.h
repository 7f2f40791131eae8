/* One actor's recent samples, and where it is at any time. docs/smoothing.md has the rules. Times are in seconds of game time. */
#ifndef THRONG_TRACKS_H
#define THRONG_TRACKS_H

#include "crowd/pacing.h"
#include "world/frames.h"

/** The background needs few samples. A track grows when the oldest would still be needed. */
enum { THR_FEW_SAMPLES = 4 };

/** A movement as the wire has it. */
typedef struct thr_sample {
    int32_t tick;
    int32_t position[3];
    int16_t angles[3];
    /** The actor jumps to it, with no interpolation. */
    bool is_jump;
    uint8_t teleports;
} thr_sample;

typedef struct thr_track {
    uint8_t count;
    uint8_t capacity;
    uint8_t level;
    /** The level that the last sample came from. */
    uint8_t sampled_level;
    /** The key of the parent that the samples are relative to. */
    uint32_t key;
    /** After a change of level, the path's time runs this much faster than the level's, until the level's reaches ease_end. */
    float ease_rate;
    /** When a sample changes the path, this is the pose that was shown less the new path's. It fades to nothing. */
    float blend[THR_AXES];
    float blend_seconds;
    double blend_end;
    double ease_end;
    /** Oldest first. */
    thr_sample samples[];
} thr_track;

/** What all the tracks of a world share. */
typedef struct thr_scales {
    double tick_seconds;
    double unit_metres;
    const thr_pacing *pacing;
} thr_scales;

/** A path is made of straight lines. This is one of them, from the time that it was asked for. */
typedef struct thr_line {
    thr_pose pose;
    double speed[THR_AXES];
    /** For how much longer it holds. */
    double seconds;
} thr_line;

/** It must be restarted before it is used. */
thr_track *thr_track_create(thr_memory *memory, unsigned level);
void thr_track_free(thr_track *track, thr_memory *memory);
void thr_track_restart(thr_track *track, const thr_sample *sample);
/**
 * Adds a sample that is no earlier than the last. shown is where on its path the actor was last shown. The track may
 * move in memory. Returns whether the line at that time has changed.
 */
bool thr_track_add(thr_track **place, thr_memory *memory, const thr_scales *scales, const thr_sample *sample, double shown);
/** An actor that drops a level waits longer for its next sample, so it must be extrapolated for longer too. */
void thr_track_set_level(thr_track *track, const thr_scales *scales, unsigned level, double shown);
void thr_track_line(const thr_track *track, const thr_scales *scales, double time, thr_line *line);

static inline void thr_track_prefetch(const thr_track *track) {
    thr_prefetch(track, sizeof *track + THR_FEW_SAMPLES * sizeof(thr_sample));
}

/** Where on its path an actor is at its level's time. */
static inline double thr_track_time(const thr_track *track, double level_time) {
    return level_time < track->ease_end ? level_time - (track->ease_end - level_time) * track->ease_rate : level_time;
}

#endif
