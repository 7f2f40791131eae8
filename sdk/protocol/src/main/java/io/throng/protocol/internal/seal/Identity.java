package io.throng.protocol.internal.seal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.text.Check;
import io.throng.model.internal.settings.WorldLimits;

/** Who a token is for and in which world, in the words of the game's backend. */
public record Identity(String id, String data, String world) {
    public Identity {
        Check.range("the length in bytes of a player's id", id.getBytes(UTF_8).length, 1, 128);
        Check.range("the length in bytes of a player's data", data.getBytes(UTF_8).length, 0, 512);
        WorldLimits.checkName(world);
    }

    public Identity(String id, String data) {
        this(id, data, WorldLimits.DEFAULT.name());
    }
}
