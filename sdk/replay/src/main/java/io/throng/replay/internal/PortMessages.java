package io.throng.replay.internal;

import io.throng.model.MorpheusActor;
import io.throng.model.PayloadId;
import io.throng.model.Vector3;
import io.throng.replay.Bloodstain;
import io.throng.replay.Orchestrator;
import io.throng.replay.Recording;
import java.util.Optional;

/** What a port's RPCs carry. A request has a number, which its reply repeats. */
public final class PortMessages {
    private PortMessages() {}

    public record Upload(int number, PayloadId id) {}

    public record Leave(int number, PayloadId id, Vector3 position) {}

    public record Touch(int number, Optional<Bloodstain> bloodstain) {}

    /** @param refusal a reason's name, or empty for success. It is text so that adding a reason locks no client out. */
    public record Reply(int number, String refusal, String detail, Optional<MorpheusActor> actor) {}

    public record Announcement(Optional<Orchestrator> orchestrator, PayloadId id, Recording.Header header) {}

    /** The client lacks the file. It also requests the transfer, and that request states the chunk size. */
    public record Lack(PayloadId id) {}

    /** The client has the file, or has given up on it. Either way playback need not wait. */
    public record Ready(Optional<Orchestrator> orchestrator) {}
}
