package io.throng.simulator.internal.truth;

import io.throng.model.Pose;
import io.throng.model.Vector3;
import io.throng.simulator.internal.game.Witness;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The viewpoints and pins that the game has chosen for one player. */
public final class Outlook {
    /** A point, an actor to follow, or neither for the default. */
    public record Choice(@Nullable Vector3 point, @Nullable Life followed) {
        public static final Choice DEFAULT = new Choice(null, null);
    }

    /** By either side. */
    public final Set<Life> everPinned = new HashSet<>();

    private Choice servers = Choice.DEFAULT;
    private Choice clients = Choice.DEFAULT;
    private boolean hasClientChosen;

    public void choose(int side, Choice choice) {
        if (side == Witness.SERVER) {
            servers = choice;
        } else {
            clients = choice;
            hasClientChosen |= !choice.equals(Choice.DEFAULT);
        }
    }

    /**
     * Places such that the player's viewpoint is within their bounding box, or none if the model cannot tell.
     *
     * @param delayTicks how late a client's moves may be published
     * @param isAtRest whether the client's last choice has reached the server
     */
    public List<Vector3> locate(Truth truth, int player, int delayTicks, boolean isAtRest) {
        boolean isClients = servers.equals(Choice.DEFAULT);
        Choice choice = isClients ? clients : servers;
        Life followed = choice.followed;
        // Once a followed actor has ended play, the viewpoint depends on when the gateway heard of that.
        if ((isClients && hasClientChosen && !isAtRest)
                || (followed != null && (!followed.isAlive() || (isClients && followed.lossesOf(player) > 0)))) {
            return List.of();
        }
        if (choice.point != null) {
            return List.of(choice.point);
        }
        Optional<Life> eye = Optional.ofNullable(followed)
                .filter(life -> !life.isHiddenFrom(player))
                .or(() -> truth.firstMoverOf(player));
        return eye.map(life -> placesOf(truth, life, delayTicks)).orElse(List.of());
    }

    private static List<Vector3> placesOf(Truth truth, Life life, int delayTicks) {
        List<Object> poses =
                truth
                        .recent(life, life.actor().pose().orElseThrow(), life.isMovedByAClient() ? delayTicks : -1)
                        .stream()
                        .map(Version::value)
                        .toList();
        return poses.stream().allMatch(Pose.class::isInstance)
                ? poses.stream().map(pose -> ((Pose) pose).position()).toList()
                : List.of();
    }
}
