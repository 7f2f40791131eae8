package io.throng.tutorial;

import io.throng.model.ActorTypes;
import io.throng.model.GameMode;
import java.util.Optional;

public final class CoinRush implements GameMode {
    @Override
    public void declare(ActorTypes types) {
        types.player(Runner.class, Runner::new).add(Coin.class, Coin::new);
    }

    @Override
    public Optional<String> levelFile() {
        return Optional.of("coins.toml");
    }
}
