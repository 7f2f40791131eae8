package io.throng.model.internal.messages;

import io.throng.model.Connection;
import io.throng.model.MorpheusActor;
import java.util.Optional;

/** The player who made a relayed call, as the engine identifies it to the receivers. Its token's data stays private. */
public record Caller(int id, String playerId) implements Connection {
    @Override
    public String playerData() {
        return "";
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public <T extends MorpheusActor> Optional<T> player(Class<T> type) {
        return Optional.empty();
    }
}
