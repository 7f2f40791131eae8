package io.throng.protocol.internal.state;

import io.throng.model.Level;
import io.throng.model.internal.types.Levels;
import io.throng.protocol.internal.packet.Packets;
import org.jspecify.annotations.Nullable;

/** The kinds of unreliable bunch. Another coding of the same state would take a new kind. */
public final class StateBunches {
    /** To a gateway: a client's unreliable message, for the engine. */
    public static final int WRITE = Packets.FIRST_UNRELIABLE_KIND;

    private static final int PAGE = WRITE + 1;

    /** To a client: the low 16 bits of how many ticks' events it has been sent, and an unreliable message. */
    public static final int CALL = PAGE + Levels.COUNT;

    /** To a client at a new address: 8 random bytes, which the client sends back to prove that address. */
    public static final int ADDRESS = CALL + 1;

    /** To a client, one byte: it should move to another gateway if it can. */
    public static final int MOVE = ADDRESS + 1;

    private StateBunches() {}

    /** A page for the background, and a block of channels for the other levels. */
    public static int kind(Level level) {
        return PAGE + Levels.index(level);
    }

    public static @Nullable Level level(int kind) {
        return kind >= PAGE && kind < PAGE + Levels.COUNT ? Levels.ALL.get(kind - PAGE) : null;
    }
}
