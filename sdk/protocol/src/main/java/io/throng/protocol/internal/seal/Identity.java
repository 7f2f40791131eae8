package io.throng.protocol.internal.seal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.model.internal.settings.Check;

/** Who a token is for, in the words of the game's backend. */
public record Identity(String id, String data) {
    public Identity {
        Check.range("the length in bytes of a player's id", id.getBytes(UTF_8).length, 1, 128);
        Check.range("the length in bytes of a player's data", data.getBytes(UTF_8).length, 0, 512);
    }
}
