package io.throng.model.internal.settings;

import io.throng.base.internal.text.Check;
import io.throng.base.internal.text.SetupException;

/**
 * An engine's limits on players and their actors.
 *
 * @param name the world that a token has to be for
 * @param maxPlayers the most players, including those whose admission the game has not answered yet
 */
public record WorldLimits(String name, int maxPlayers, int maxActorsPerClient, int maxBoosted) {
    public static final WorldLimits DEFAULT = new WorldLimits("default", 100_000, 1024, 8);

    public WorldLimits {
        checkName(name);
        Check.range("--max-boosted", maxBoosted, 0, 64);
        Check.range("--max-players", maxPlayers, 1, 1_000_000);
        Check.range("--max-actors-per-client", maxActorsPerClient, 1, 1_000_000);
    }

    public static void checkName(String world) {
        if (!world.matches("[A-Za-z0-9._-]{1,64}")) {
            throw new SetupException(
                    "a world's name is 1 to 64 ASCII letters, digits, dots, dashes and underscores, and '"
                            + world.replaceAll("\\p{Cntrl}", "?") + "' is not");
        }
    }
}
