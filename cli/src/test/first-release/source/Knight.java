package keep;

import io.throng.model.*;
import io.throng.replay.*;
import java.time.Duration;
import java.util.*;

/** A player's actor. {@code heard} lists what its callbacks were told on this side. */
public final class Knight extends MorpheusActor {
    public record Blow(Optional<Knight> target, int force) {}

    final List<String> heard = new ArrayList<>();
    final Movement movement = movement().clientAuthority().rewindable().attachable();
    final Property<String> name = stringProperty("name", 32).only(Condition.INITIAL_ONLY);
    final IntProperty health = intProperty("health", 0, 100).initial(100).onChange(old -> heard.add("health was " + old));
    final IntProperty stance = intProperty("stance", 0, 9).clientAuthority().vet((old, next) -> next != 9);
    final IntProperty purse = intProperty("purse", 0, 999).only(Condition.OWNER_ONLY);
    final BooleanProperty isMarked = booleanProperty("marked").only(Condition.SKIP_OWNER);
    final Property<Vector3> waypoint = vectorProperty("waypoint", 100, 0.5).only(Condition.GROUP);
    final ArrayProperty<Integer> bag = arrayProperty("bag", Integer.class, 8).onEdit(edits -> heard.add(edits.toString()));
    final ReplayPort port;

    final ClientRpc<String> reply = clientRpc("reply", String.class, heard::add);
    final ClientRpc<String> whisper = clientRpc("whisper", String.class, heard::add).anyClient();
    final MulticastRpc<String> say = multicastRpc("say", String.class, heard::add).toGroup().fromAuthority().limit(2);
    final MulticastRpc<Integer> bleed = multicastRpc("bleed", Integer.class, force -> heard.add("bled " + force)).unreliable().toMidground();
    final MulticastRpc<Boolean> wave = multicastRpc("wave", Boolean.class, unused -> heard.add("waved")).fromAuthority().unreliable();
    final ServerRpc<Blow> strike =
            serverRpc("strike", Blow.class, this::onStrike).maxRewind(Duration.ofMillis(500)).vet((blow, who) -> blow.force() > 0);
    final ServerRpc<String> order = serverRpc("order", String.class, this::onOrder);
    final ClientRpc<PayloadId> offer = clientRpc("offer", PayloadId.class, id -> transfers()
            .receive(id, 512)
            .onDone(map -> heard.add("map " + map.toBytes().length + " " + map.id().sha256()))
            .onFailed(why -> heard.add(why.name())));

    Knight(Replays replays) {
        port = new ReplayPort(this, replays);
    }

    private void onStrike(Blow blow) {
        blow.target()
                .filter(target -> target.movement.poseAt(viewTime()).position().distanceTo(movement.position()) < 50)
                .ifPresent(target -> {
                    target.health.set(target.health.get() - blow.force());
                    target.bleed.call(blow.force());
                });
    }

    private void onOrder(String what) {
        ServerWorld world = serverWorld();
        if (what.equals("fill")) {
            world.gameState(Game.State.class).fill(1);
            world.startupActor("vault", Chest.class).orElseThrow().fill(2);
            world.spawn(Chest.class, "ada/één", chest -> {}).fill(3);
            Chest gone = world.spawn(Chest.class, "gone", chest -> {});
            gone.fill(4);
            world.destroy(gone);
            world.ban("mallory", "speed \"hack\"");
        }
        reply.call(caller().orElseThrow().playerId() + " with " + caller().orElseThrow().playerData() + " sees bans "
                + new TreeMap<>(world.bans()) + ", keys " + new TreeSet<>(world.keys(Chest.class)) + ", sublevels "
                + new TreeSet<>(world.allSublevels()));
    }
}
