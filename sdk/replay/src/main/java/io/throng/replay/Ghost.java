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
    /** Forgives the rounding of a time that is meant to be exactly on a frame. */
    static final double FRAME_SLACK = 1e-6;

    /** A step between frames that is longer than this is a teleport, and is not glided across. */
    static final double TELEPORT_METRES = 10;

    private final Recording.Header header;
    private final DoubleSupplier seconds;
    private final Supplier<TrackCodec> opener;
    private @Nullable TrackCodec track;

    Ghost(Recording.Header header, DoubleSupplier seconds, Supplier<TrackCodec> opener) {
        this.header = header;
        this.seconds = seconds;
        this.opener = opener;
    }

    /** What the recorder was told to call it, which for an actor is its class's simple name. */
    public String label() {
        return track().label;
    }

    /** False before playback starts, and at times when the actor was not being recorded. */
    public boolean isVisible() {
        double frame = seconds.getAsDouble() * header.rateHz() - track().firstFrame;
        return frame >= -FRAME_SLACK && frame <= track().frames - 1 + FRAME_SLACK;
    }

    /** Between frames it is interpolated. While the ghost is hidden it is the nearest that was recorded. */
    public Pose pose() {
        TrackCodec.Channel[] channels = track().channels;
        double frame = frame();
        int next = (int) Math.ceil(frame - FRAME_SLACK);
        double squared = 0;
        for (int channel = 0; channel < channels.length; channel++) {
            channels[channel].seek(next);
            double step = channel < TrackCodec.FIRST_ANGLE ? channels[channel].speed * header.precisionMetres() : 0;
            squared += step * step;
        }
        double early = next - frame < FRAME_SLACK ? 0 : squared > TELEPORT_METRES * TELEPORT_METRES ? 1 : next - frame;
        return new Pose(
                new Vector3(metres(channels[0], early), metres(channels[1], early), metres(channels[2], early)),
                new Rotation(degrees(channels[3], early), degrees(channels[4], early), degrees(channels[5], early)));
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

    private double metres(TrackCodec.Channel channel, double early) {
        return (channel.value - early * channel.speed) * header.precisionMetres();
    }

    private double degrees(TrackCodec.Channel channel, double early) {
        double turns = (channel.value - early * channel.speed) / (1 << header.angleBits());
        return 360 * (turns - Math.floor(turns + 0.5));
    }

    private TrackCodec track() {
        if (track == null) {
            track = opener.get();
        }
        return track;
    }
}
