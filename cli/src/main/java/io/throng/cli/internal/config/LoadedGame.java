package io.throng.cli.internal.config;

import io.throng.model.GameMode;
import io.throng.model.internal.settings.GameSettings;
import java.util.Optional;

/**
 * A game with its own settings, which it has accepted.
 *
 * @param values empty if the game declares no settings
 */
public record LoadedGame(GameMode mode, GameSettings settings, Optional<Record> values) {}
