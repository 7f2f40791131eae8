package io.throng.arena;

import io.throng.model.BooleanProperty;
import io.throng.model.Disposable;
import io.throng.model.Level;
import io.throng.model.MulticastRpc;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A figure that the server moves. */
public final class Wanderer extends Figure {
    public final BooleanProperty isPerformer = booleanProperty("performer");

    /** Only a client uses it. */
    @Disposable
    private @Nullable Gesture lastCue;

    final MulticastRpc<Gesture> cue = multicastRpc("cue", Gesture.class, gesture -> lastCue = gesture);

    /** Only the foreground gets its name, since the names of the whole crowd would slow every join. */
    public Wanderer() {
        super(Level.FOREGROUND);
    }

    /** On a client: what this performer last called on the crowd to do. */
    public Optional<Gesture> lastCue() {
        return Optional.ofNullable(lastCue);
    }
}
