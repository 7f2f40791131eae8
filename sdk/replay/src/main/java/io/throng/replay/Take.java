package io.throng.replay;

import io.throng.model.Payload;
import java.util.List;

/** A copy of what a recorder held at one moment. It cannot change, so any thread may use it. */
public final class Take {
    private final Recording.Header header;
    private final List<TrackCodec.Data> tracks;

    Take(Recording.Header header, List<TrackCodec.Data> tracks) {
        this.header = header;
        this.tracks = tracks;
    }

    /**
     * Compresses the take into a file, which is slow. {@link Replays#save} and {@link ReplayPort#upload} do this off
     * the game's thread.
     *
     * @throws ReplayException if it is too large
     */
    public Recording encode() {
        var body = new BodyWriter();
        tracks.forEach(track -> TrackCodec.write(body, track));
        return Recording.of(Payload.of(Envelope.seal(header, body.array(), body.length())));
    }
}
