package io.throng.replay;

import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One recorded actor, as it is at its clock's present time. It is local and not networked, and decodes only when asked.
 * One thread at a time.
 */
public final class Ghost {
    /** The tolerance, in frames, for a time that is meant to be exactly on a frame. */
    static final double FRAME_SLACK = 1e-6;

    private final Recording.Header header;
    private final DoubleSupplier seconds;
    private final Supplier<TrackCodec> opener;
    private @Nullable TrackCodec track;

    Ghost(Recording.Header header, DoubleSupplier seconds, Supplier<TrackCodec> opener) {
        this.header = header;
        this.seconds = seconds;
        this.opener = opener;
    }

    /** The label that was given to the recorder. For an actor, that is its class's simple name. */
    public String label() {
        return track().label;
    }

    /** False before playback starts, and at times when the actor was not being recorded. */
    public boolean isVisible() {
        double frame = seconds.getAsDouble() * header.rateHz() - track().firstFrame;
        return frame >= -FRAME_SLACK && frame <= track().frames - 1 + FRAME_SLACK;
    }

    /**
     * The pose, interpolated between frames except across a teleport. While the ghost is hidden, this is its first or last recorded
     * pose.
     */
    public Pose pose() {
        TrackCodec.Axis[] axes = track().axes;
        double frame = frame();
        int next = (int) Math.ceil(frame - FRAME_SLACK);
        for (TrackCodec.Axis axis : axes) {
            axis.seek(next);
        }
        double early = next - frame < FRAME_SLACK ? 0 : track().isJumpTo(next) ? 1 : next - frame;
        return new Pose(
                new Vector3(metres(axes[0], early), metres(axes[1], early), metres(axes[2], early)),
                new Rotation(degrees(axes[3], early), degrees(axes[4], early), degrees(axes[5], early)));
    }

    /** The names of its recorded properties. */
    public List<String> properties() {
        return List.copyOf(track().properties.keySet());
    }

    /** A property as of the last frame reached: a Boolean, Long, Double, String or Vector3. An enum is its name. */
    public Optional<Object> value(String property) {
        return Optional.ofNullable(track().properties.get(property))
                .map(changes -> changes.at((int) (frame() + FRAME_SLACK)));
    }

    private double frame() {
        double frame = seconds.getAsDouble() * header.rateHz() - track().firstFrame;
        return frame > 0 ? Math.min(frame, track().frames - 1) : 0;
    }

    private double metres(TrackCodec.Axis axis, double early) {
        return (axis.value - early * axis.speed) * header.precisionMetres();
    }

    private double degrees(TrackCodec.Axis axis, double early) {
        double turns = (axis.value - early * axis.speed) / (1 << header.angleBits());
        return 360 * (turns - Math.floor(turns + 0.5));
    }

    private TrackCodec track() {
        if (track == null) {
            track = opener.get();
        }
        return track;
    }
}
