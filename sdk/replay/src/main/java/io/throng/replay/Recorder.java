package io.throng.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Pose;
import io.throng.model.Timer;
import io.throng.model.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Records poses and chosen properties at a fixed frame rate, on a server, on a client or offline. Frames between two
 * samples are interpolated, so sampling need not match the frame rate. It belongs to one thread.
 */
public final class Recorder {
    static final int MAX_TEXT_BYTES = 60_000;

    private final Recording.Header format;
    private final List<Track> tracks = new ArrayList<>();
    private int keptFrames = Recording.MAX_FRAMES;
    private @Nullable Timer timer;
    private double startSeconds = Double.NaN;
    private double sampledFrame;
    private long frames;

    /** At 30 Hz, 1 cm and 8 bits an angle. */
    public Recorder() {
        this(30, 0.01, 8);
    }

    public Recorder(int rateHz, double precisionMetres, int angleBits) {
        format = new Recording.Header(rateHz, 0, 0, precisionMetres, angleBits);
    }

    /** Keeps only the most recent {@code span}. By default a recorder keeps {@link Recording#MAX_FRAMES} frames. */
    public Recorder keepLast(Duration span) {
        double wanted = Math.rint(span.toMillis() / 1000.0 * format.rateHz()) + 1;
        if (span.isNegative() || wanted > Recording.MAX_FRAMES) {
            throw new IllegalArgumentException(span + " is not from 0 to " + Recording.MAX_FRAMES + " frames");
        }
        keptFrames = (int) wanted;
        return this;
    }

    /**
     * Records an actor from the next sample until it is destroyed, under its class's simple name. Its ghost jumps wherever
     * it, or something that carried it, teleported.
     */
    public Track add(MorpheusActor actor, Movement movement) {
        return add(actor.getClass().getSimpleName(), movement::pose, actor::isAlive, new TeleportWatch(movement)::poll);
    }

    /** Records anything that has a pose, from the next sample. Declare its teleports with {@link Track#teleport}. */
    public Track add(String label, Supplier<Pose> pose) {
        return add(label, pose, () -> true, () -> false);
    }

    /** Samples on each of the world's ticks or polls until {@link #stop}. Otherwise, call {@link #sample} yourself. */
    public void start(World world) {
        if (timer != null) {
            throw new IllegalStateException("this recorder is already running");
        }
        timer = world.disposableEvery(Duration.ofMillis(1), () -> {
            // A client's clock stands at 0 until it has heard from the server.
            if (world.time() > 0) {
                sample(world.time());
            }
        });
    }

    /** Stops sampling, and returns what it holds. The recorder is then empty, and its tracks have ended. */
    public Take stop() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
        Take last = take();
        tracks.clear();
        clear();
        return last;
    }

    /** Forgets what has been recorded, and carries on with the same tracks. Call it when a new life or a new lap begins. */
    public void clear() {
        tracks.removeIf(track -> track.hasEndedBefore(Long.MAX_VALUE));
        tracks.forEach(Track::clear);
        startSeconds = Double.NaN;
        sampledFrame = 0;
        frames = 0;
    }

    /** Samples every track. {@code seconds} may count from any origin, but must not go backwards. */
    public void sample(double seconds) {
        double start = Double.isNaN(startSeconds) ? seconds : startSeconds;
        double frame = (seconds - start) * format.rateHz();
        if (!Double.isFinite(frame) || frame < sampledFrame) {
            throw new IllegalArgumentException(
                    "the time " + seconds + " is not finite, or is before the last sample's");
        }
        startSeconds = start;
        sampledFrame = frame;
        frames = (long) (frame + Ghost.FRAME_SLACK) + 1;
        tracks.removeIf(track -> track.hasEndedBefore(firstKept()));
        for (Track track : tracks) {
            track.sample(frame, frames, firstKept());
        }
    }

    /** Copies what has been recorded so far. Recording continues. */
    public Take take() {
        List<TrackCodec.Data> data = tracks.stream()
                .flatMap(track -> track.copyFrom(firstKept()).stream())
                .toList();
        return new Take(
                new Recording.Header(
                        format.rateHz(),
                        (int) (frames - firstKept()),
                        data.size(),
                        format.precisionMetres(),
                        format.angleBits()),
                data);
    }

    static String checkText(String text) {
        if (text.length() > MAX_TEXT_BYTES / 3 && text.getBytes(UTF_8).length > MAX_TEXT_BYTES) {
            throw new IllegalArgumentException("a recorded text may take " + MAX_TEXT_BYTES + " bytes at most");
        }
        return text;
    }

    private Track add(String label, Supplier<Pose> pose, BooleanSupplier isAlive, BooleanSupplier hasTeleported) {
        if (tracks.size() == Recording.MAX_ACTORS) {
            throw new IllegalStateException("a recording holds at most " + Recording.MAX_ACTORS + " actors");
        }
        var track = new Track(checkText(label), pose, isAlive, hasTeleported, format);
        tracks.add(track);
        return track;
    }

    private long firstKept() {
        return Math.max(0, frames - keptFrames);
    }
}
