package io.throng.arena;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.model.Component;
import io.throng.model.IntProperty;
import io.throng.model.MapProperty;
import io.throng.model.MorpheusActor;
import java.util.UUID;

/** Puts newcomers in each team by turns, and a player who comes back in the same team as before, even after a restart. */
final class Teams extends Component {
    static final int PLAYERS_REMEMBERED = 20_000;

    /** In the order in which the players last joined. The key is a hash of the player's id, since a map's bytes are limited. */
    private final MapProperty<Long, Boolean> isBlue = mapProperty(
                    "isBlue", Long.class, Boolean.class, PLAYERS_REMEMBERED)
            .serverOnly()
            .persistent();

    private final IntProperty lastTurn =
            intProperty("lastTurn", 0, 1).serverOnly().persistent();

    Teams(MorpheusActor gameState) {
        super(gameState, "teams");
    }

    /** Returns the team of a player who is joining: 0 for red, or 1 for blue. */
    int assign(String playerId) {
        long key = UUID.nameUUIDFromBytes(playerId.getBytes(UTF_8)).getLeastSignificantBits();
        int team = isBlue.get(key).map(blue -> blue ? 1 : 0).orElseGet(this::takeTurn);
        isBlue.remove(key);
        if (isBlue.size() == PLAYERS_REMEMBERED) {
            isBlue.remove(isBlue.keys().get(0));
        }
        isBlue.put(key, team == 1);
        return team;
    }

    private int takeTurn() {
        lastTurn.set(1 - lastTurn.get());
        return lastTurn.get();
    }
}
