package io.throng.simulator.internal.stage;

import io.throng.model.Connection;
import io.throng.model.MorpheusActor;
import io.throng.model.ServerWorld;
import io.throng.simulator.internal.game.Ledger;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.truth.Team;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that a game can read of its world on the server at one moment, as plain values under names. */
final class Portrait {
    private final Map<String, Object> facts = new LinkedHashMap<>();

    private Portrait() {}

    static Portrait of(ServerWorld world, List<Team> teams) {
        var portrait = new Portrait();
        Map<String, Object> facts = portrait.facts;
        facts.put("the tick and the time", List.of(world.tick(), world.time()));
        facts.put("the bans", List.copyOf(world.bans().entrySet()).toString());
        facts.put("the actors", idsOf(world.actors(Subject.class)));
        facts.put("the connections", connectionIdsOf(world.connections()));
        world.actors(Subject.class).forEach(actor -> portrait.add(world, actor));
        world.connections().forEach(connection -> portrait.add(world, connection));
        for (Team team : teams) {
            facts.put(
                    team.group.name(),
                    connectionIdsOf(world.group(team.group.name()).members()));
        }
        return portrait;
    }

    /** The first fact in which a successor's portrait differs from this one. */
    Optional<String> difference(Portrait successor) {
        return facts.entrySet().stream()
                .filter(fact -> !fact.getValue().equals(successor.facts.get(fact.getKey())))
                .findFirst()
                .map(fact -> "the old engine had " + fact.getKey() + " as " + fact.getValue() + ", and the new one has "
                        + successor.facts.get(fact.getKey()));
    }

    private void add(ServerWorld world, Subject actor) {
        facts.put(actor + "'s owner", actor.owner().map(MorpheusActor::id));
        facts.put(actor + "'s owning connection", actor.owningConnection().map(Connection::id));
        facts.put(actor + "'s authority", actor.authoritativeClient().map(Connection::id));
        facts.put(actor + "'s hiding and boost", List.of(world.isHidden(actor), actor.isBoosted()));
        actor.variables().forEach(variable -> facts.put(actor + "." + variable.name(), variable.read()));
        actor.pose()
                .ifPresent(pose ->
                        facts.put(actor + "'s exact pose", pose.movement().pose()));
        Ledger ledger = actor.ledger();
        facts.put(
                actor + "'s ledger",
                List.of(
                        ledger.total().get(),
                        List.copyOf(ledger.entries().asList()),
                        ledger.alarm().remaining()));
    }

    private void add(ServerWorld world, Connection connection) {
        facts.put(
                connection.toString(),
                List.of(
                        connection.playerId(),
                        connection.playerData(),
                        connection.clientVersion(),
                        connection.isSpectator(),
                        connection.player(Subject.class).map(MorpheusActor::id)));
        facts.put(connection + "'s pins", idsOf(world.focus(connection).pinned()));
    }

    private static List<Long> idsOf(List<? extends MorpheusActor> actors) {
        return actors.stream().map(MorpheusActor::id).toList();
    }

    private static List<Integer> connectionIdsOf(List<Connection> connections) {
        return connections.stream().map(Connection::id).toList();
    }
}
