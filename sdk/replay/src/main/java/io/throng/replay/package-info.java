/** Ghost replays, on the public game API alone. {@link io.throng.replay.Recorder} records, and {@link io.throng.replay.Replays} shares and plays. */
@org.jspecify.annotations.NullMarked
package io.throng.replay;
